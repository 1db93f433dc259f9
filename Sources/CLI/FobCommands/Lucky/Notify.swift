import FobAccounts
import FobCommandLine
import FobLucky
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let notify = CommandHandler(
        Command(
            "notify", summary: "Show whether notifications of lucky codes are on",
            details: """
                The agent sends a notification when a code of a chosen kind ('fob kinds') becomes current. Clicking it \
                copies and collects the code. Only the rarest codes of each day get one: see 'fob config \
                notifications-per-day'.
                """)
    ) { try $0.printNotificationStatus() }

    static let notifyOn = CommandHandler(
        Command(
            "notify on", summary: "Turn notifications on for this computer",
            details: Setting.notifications.caution)
    ) { context in
        try context.session.set(.notifications, to: "on")
        context.console.warn(Message(Setting.notifications.caution))
        try context.printNotificationStatus()
    }

    static let notifyOff = CommandHandler(
        Command("notify off", summary: "Turn notifications off, and forget the forecast")
    ) { context in
        try context.session.set(.notifications, to: "off")
        try context.printResult(["Notifications are off."], json: ["on": false])
    }

    static let notifyTest = CommandHandler(
        Command("notify test", summary: "Send a test notification")
    ) { context in
        try LuckyNotification.sendSample()
        try context.printResult(["Sent a test notification."], json: ["sent": true])
    }

    static let mute = settingMuted("notify mute", summary: "Mute an account's notifications", to: true)
    static let unmute = settingMuted("notify unmute", summary: "Unmute an account's notifications", to: false)

    private static func settingMuted(_ name: String, summary: String, to isMuted: Bool) -> CommandHandler {
        CommandHandler(Command(name, operands: "QUERY", count: .oneOrMore, summary: summary)) { context in
            let (vault, account) = try context.findAccount()
            try vault.update { $0.luckyPreferences.set(account, muted: isMuted) }
            try context.printResult(
                [isMuted ? "Muted \(account.label)" : "Unmuted \(account.label)"],
                json: account.json.adding(["muted": isMuted]))
        }
    }
}

extension Context {
    fileprivate func printNotificationStatus() throws {
        let records = try session.unlock(restartingIdleTimer: false).accountRecords()
        let isOn = session.device.sendsNotifications
        let isAgentRunning = session.isAgentRunning
        let preferences = records.luckyPreferences
        let perDay = records.settings.notificationsPerDay
        let kinds = PatternKind.all.filter(preferences.isChosen)
        let muted = records.accounts.active.filter(preferences.isMuted)
        var lines: [StyledLine] = []
        if isOn {
            let limit = plural(
                perDay, one: "Notifications are on, for the rarest code of each day.",
                other:
                    "Notifications are on, for the \(perDay.withThousandsSeparators) rarest codes of each day."
            )
            let chosen = plural(
                kinds.count, one: "1 kind is chosen.", other: "\(kinds.count) kinds are chosen.")
            lines.append("\(limit) \(chosen)")
            if kinds.isEmpty {
                lines.append(
                    StyledLine("You will get no notifications until you run 'fob kinds on'.", .warning))
            }
            if !isAgentRunning {
                lines.append(
                    StyledLine(
                        "You will get no notifications until the agent runs. Run 'fob unlock'.", .warning))
            }
        } else {
            lines.append("Notifications are off. Run 'fob notify on' to get them.")
        }
        try printResult(
            lines + muted.map { "Muted: \($0.label)" },
            json: [
                "on": isOn, "agent": isAgentRunning, "per_day": perDay, "kinds": kinds.map(\.name),
                "muted": muted.map(\.json),
            ])
    }
}
