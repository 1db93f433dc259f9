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
            "notify", summary: "Say whether lucky codes bring a notification",
            details: """
                The agent posts one as a code of a chosen kind ('fob kinds') becomes current, and a click copies and \
                collects it. Only the rarest of each day are sent: see 'fob config notifications-per-day'.
                """)
    ) { try $0.reportNotifications() }

    static let notifyOn = CommandHandler(
        Command(
            "notify on", summary: "Turn notifications on, on this computer",
            details: Setting.notifications.caution)
    ) { context in
        try context.session.set(.notifications, to: "on")
        context.console.warn(Message(Setting.notifications.caution))
        try context.reportNotifications()
    }

    static let notifyOff = CommandHandler(
        Command("notify off", summary: "Turn notifications off, and forget the forecast")
    ) { context in
        try context.session.set(.notifications, to: "off")
        try context.printResult(["Notifications are off."], json: ["on": false])
    }

    static let notifyTest = CommandHandler(
        Command("notify test", summary: "Send a notification now, to see and hear it")
    ) { context in
        try LuckyNotification.sendSample()
        try context.printResult(["Sent a test notification."], json: ["sent": true])
    }

    static let mute = muting("mute", "Send no notifications for an account", true)
    static let unmute = muting("unmute", "Send notifications for an account again", false)

    private static func muting(_ verb: String, _ summary: String, _ isMuted: Bool) -> CommandHandler {
        CommandHandler(Command("notify \(verb)", operands: "QUERY", count: .oneOrMore, summary: summary)) {
            context in
            let (vault, account) = try context.findAccount()
            try vault.update { $0.luckyPreferences.set(account, muted: isMuted) }
            try context.printResult(
                ["\(isMuted ? "Muted" : "Unmuted") \(account.label)"],
                json: account.json.adding(["muted": isMuted]))
        }
    }
}

extension Context {
    fileprivate func reportNotifications() throws {
        let records = try session.unlock(asUse: false).accountRecords()
        let (isOn, isRunning, choices) = (
            session.device.notifies, session.isAgentRunning, records.luckyPreferences
        )
        let (perDay, muted) = (
            records.settings.notificationsPerDay, records.accounts.active.filter(choices.isMuted)
        )
        var lines: [StyledLine] = [
            isOn
                ? "Notifications are on, for the \(perDay.counted("rarest code")) of each day among \(choices.chosenKinds.count.counted("chosen kind"))."
                : "Notifications are off. Run 'fob notify on' to get them."
        ]
        if isOn, choices.chosenKinds.isEmpty {
            lines.append(StyledLine("None will come until you run 'fob kinds on'.", .warning))
        }
        if isOn, !isRunning {
            lines.append(StyledLine("None will come until the agent runs. Run 'fob unlock'.", .warning))
        }
        try printResult(
            lines + muted.map { "Muted: \($0.label)" },
            json: [
                "on": isOn, "agent": isRunning, "per_day": perDay,
                "kinds": PatternKind.all.filter(choices.isChosen).map(\.name),
                "muted": muted.map(\.json),
            ])
    }
}
