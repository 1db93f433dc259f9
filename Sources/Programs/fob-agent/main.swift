import CFobLinux
import FobDBus
import FobLinux
import FobLucky
import FobSession
import FobText
import Glibc

// Holds a vault's key so that commands need not ask, syncs the vault, keeps the phone in step, and posts
// notifications. With "--on-demand HOME" it ends when it has no work left; otherwise it stays, as under
// systemd. It never prompts.

/// Posts the test notification. GNOME removes a notification when its sender exits, so this stays while it shows.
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

/// Reports on the services that the agent depends on, for the desktop diagnostics.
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
    case FingerprintProblem.checkArgument:
        try FileDescriptor.standardOutput.write(FingerprintChecker.problem()?.rawValue ?? "")
    case "--describe": try describeDesktop()
    default:
        let isOnDemand = arguments.first == "--on-demand"
        let home = try (isOnDemand ? Path(arguments.last ?? "") : DataDirectory(.current).data).resolved
        // Leave the working directory, so that its disk can be unmounted.
        _ = chdir("/")
        try Agent(home: home, isOnDemand: isOnDemand).run()
    }
} catch {
    ThisProcess.exit(logging: error)
}
