import Dispatch
import FobExtension
import FobLinux
import FobText

// This is the browser extension's native-messaging host. It runs until the browser closes its standard input.

try ThisProcess.harden()
guard ExtensionIdentity.isCaller(by: Array(CommandLine.arguments.dropFirst())) else {
    ThisProcess.exit(
        logging: Failure.usage("Only Fob's browser extension may start this. Run 'fob extension install'."))
}
let host = NativeMessagingHost()
runOnNewThread {
    while let message = NativeMessage.read(from: .standardInput) {
        DispatchQueue.main.sync { host.receive(message) }
    }
    DispatchQueue.main.sync { host.cancelAll() }
    // This gives open dialogs time to close, and a write to the vault time to finish.
    WallClock.sleep(seconds: 1)
    ThisProcess.exit(status: 0)
}
dispatchMain()
