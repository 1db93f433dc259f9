import Dispatch
import FobExtension
import FobLinux
import FobText

// The browser extension's native-messaging host. A browser starts it, and it ends when the browser hangs up.

try ThisProcess.harden()
guard ExtensionIdentity.isCaller(by: Array(CommandLine.arguments.dropFirst())) else {
    try? FileDescriptor.standardError.write(
        "fob: Only Fob's browser extension may start this. Run 'fob extension install'.\n")
    ThisProcess.exit(status: Failure.Category.usage.rawValue)
}
let host = NativeMessagingHost()
runOnNewThread {
    while let message = NativeMessage.read(from: .standardInput) {
        DispatchQueue.main.sync { host.receive(message) }
    }
    DispatchQueue.main.sync { host.cancelAll() }
    // Time for dialogs to go, and for a write to end.
    WallClock.sleep(seconds: 1)
    ThisProcess.exit(status: 0)
}
dispatchMain()
