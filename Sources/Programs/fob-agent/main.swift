import CFobLinux
import FobDBus
import FobLinux
import FobLucky
import FobSession
import FobText
import Glibc

// Holds a vault's key so that commands need not ask, keeps the vault in step with its sync folder, and posts
// notifications. With "--on-demand HOME" it ends when it has no work left; otherwise it stays, as under
// systemd. It never prompts.

/// Stays for as long as the notification does, which would otherwise go with its sender.
func showSample() throws {
    do {
        let service = try NotificationService()
        let id = try service.post(LuckyNotification.sample.title, LuckyNotification.sample.body, for: 10)
        try HelperConnection.toParent.send([:])
        WallClock.sleep(seconds: 10)
        service.withdraw(id)
    } catch {
        try HelperConnection.toParent.send(["error": Failure(error).description])
    }
}

/// What the agent depends on, for `fob doctor`.
func describeDesktop() throws {
    let service = try? NotificationService()
    try HelperConnection.toParent.send([
        "logind": Logind.isRunning, "systemd_has_display": Environment.ofSystemd?.hasDisplay,
        "notifications": service?.name,
        "buttons": service?.capabilities?.contains("actions"),
    ])
}

do {
    try ThisProcess.harden()
    fob_keep_heap_small()
    let arguments = Array(CommandLine.arguments.dropFirst())
    switch arguments.first {
    case LuckyNotification.sampleArgument: try showSample()
    case "--describe": try describeDesktop()
    default:
        let isOnDemand = arguments.first == "--on-demand"
        let home = try (isOnDemand ? Path(arguments.last ?? "") : DataDirectory(.current).data).resolved
        // So that it keeps no disk from being unmounted.
        _ = chdir("/")
        try Agent(home: home, isOnDemand: isOnDemand).run()
    }
} catch {
    warn(Failure(error).message)
    ThisProcess.exit(status: Failure(error).category.rawValue)
}
