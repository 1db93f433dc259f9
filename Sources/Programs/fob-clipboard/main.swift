import FobClipboardExpiry
import FobClipboardOwner
import FobDBus
import FobLinux
import FobText
import Glibc

// Holds one secret on the clipboard until its time is up, so that the program that copied it can exit.
// The request has "text", "seconds" and optionally the vault's folder as "home". A request without "text" only
// tests whether this desktop's clipboard can be used.

guard (try? ThisProcess.harden()) != nil else { exit(1) }
let parent = HelperConnection.toParent
guard let request = parent.receive(within: 60), let owner = connectToClipboard(in: .current) else { exit(1) }
guard request.has("text") else {
    try? parent.send(["ready": true])
    exit(0)
}
// Leave the working directory, so that its disk can be unmounted.
_ = chdir("/")
let deadline = ClipboardDeadline(
    seconds: UInt64(request["seconds"].string) ?? 0,
    permit: request["home"].string.nonBlank.map { ClipboardPermit(home: Path($0)) }, ownsProcess: true)
guard (try? owner.offer(request["text"].string)) != nil else { exit(1) }
try? parent.send(["ready": true])
// There may be no agent to report a screen lock, so this listens too. SIGTERM makes the deadline pass at once.
runOnNewThread {
    guard let logind = Logind(report: { if $0.isLocking { kill(getpid(), SIGTERM) } }) else { return }
    while let events = logind.events {
        logind.process(delayingSleep: { false })
        _ = [events].wait(seconds: nil)
    }
}
owner.serve(until: deadline)
