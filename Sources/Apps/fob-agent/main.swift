import CFobLinux
import FobClipboard
import FobLucky
import FobSession
import FobSupport
import Glibc

// Holds a vault's key so that commands need not ask, keeps the vault in step with its sync folder, and posts
// notifications. With "--on-demand HOME" it ends when it has no work left; otherwise it stays, as under
// systemd. It never prompts.

do {
    try ThisProcess.harden()
    fob_keep_heap_small()
    let arguments = Array(CommandLine.arguments.dropFirst())
    switch arguments.first {
    case Clipboard.clearingCommand: try Clipboard.clearLater(Array(arguments.dropFirst()))
    case Notice.sampleCommand:
        do { try Desktop().post(Notice.sample.title, Notice.sample.body, for: 10) } catch {
            try Descriptor.standardOutput.write(Failure(error).description)
        }
    default:
        let isOnDemand = arguments.first == "--on-demand"
        let home = try (isOnDemand ? Path(arguments.last ?? "") : Home(.current).data).resolved
        // So that it keeps no disk from being unmounted.
        _ = chdir("/")
        try Agent(home: home, isOnDemand: isOnDemand).run()
    }
} catch {
    warn(Failure(error).description)
    ThisProcess.exit(status: Failure(error).reason.rawValue)
}
