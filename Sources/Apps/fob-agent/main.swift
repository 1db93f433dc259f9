import CLinux
import FobSession
import FobSupport
import Glibc

// Holds a vault's key so that commands need not ask, and keeps the vault in step with its sync folder.
// With "--on-demand HOME" it ends when it locks; otherwise it stays, as under systemd. It never prompts.

do {
    try ThisProcess.harden()
    fob_keep_heap_small()
    let isOnDemand = CommandLine.arguments.dropFirst().first == "--on-demand"
    let home = try (isOnDemand ? Path(CommandLine.arguments.last ?? "") : Home(.current).data).resolved
    // So that it keeps no disk from being unmounted.
    _ = chdir("/")
    try Agent(home: home, isOnDemand: isOnDemand).run()
} catch {
    try? Descriptor.standardError.write("fob: \(Failure(error).description.harmless)\n")
    ThisProcess.exit(status: Failure(error).reason.rawValue)
}
