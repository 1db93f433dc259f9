import FobClipboardExpiry
import FobClipboardOwner
import FobDBus
import FobLinux
import FobText
import Glibc

// Holds one secret on the clipboard until its time is up, so that the program that copied it need not stay.
// The request has "text", "seconds" and perhaps a vault's "home"; without "text" it only says whether it could.

guard (try? ThisProcess.harden()) != nil else { exit(1) }
let parent = HelperConnection.toParent
guard let request = parent.receive(within: 60), let owner = connectToClipboard(in: .current) else { exit(1) }
guard request.has("text") else {
    try? parent.send(["ready": true])
    exit(0)
}
// So that it keeps no disk from being unmounted.
_ = chdir("/")
let deadline = ClipboardDeadline(
    seconds: UInt64(request["seconds"].string) ?? 0,
    permit: request["home"].string.nonBlank.map { ClipboardPermit(home: Path($0)) }, ownsProcess: true)
guard (try? owner.offer(request["text"].string)) != nil else { exit(1) }
try? parent.send(["ready": true])
// No agent may be there to hear that the screen has locked. The deadline takes the signal as the time to clear.
runOnNewThread {
    guard let logind = Logind(report: { if $0.isLocking { kill(getpid(), SIGTERM) } }) else { return }
    while let events = logind.events {
        logind.process(delayingSleep: { false })
        _ = [events].wait(seconds: nil)
    }
}
owner.serve(until: deadline)
