import FobCommandLine
import FobLinux
import FobSession
import FobTerminal
import FobText

private let duration = Option(
    "for", value: "DURATION", "Stay unlocked this long, in use or not: 90s, 30m, 8h")

extension Command {
    package static let unlock = Command(
        "unlock", summary: "Unlock the vault for the commands that follow",
        details: """
            Any command that asks for the passphrase does this too. The vault locks on 'fob lock', after the \
            idle-timeout, when the screen locks, and before the computer sleeps.
            """,
        options: [duration, .securityKey, .pinFile], examples: ["fob unlock --for 8h", "fob unlock --key"])
}

extension CommandHandler {
    static let unlock = CommandHandler(.unlock) { context in
        if context.arguments.has(.securityKey) { try context.replaceProcess(withHelper: "fob-passkey") }
        try context.stayUnlocked {}
    }

    static let lock = CommandHandler(
        Command(
            "lock", summary: "Lock the vault now",
            details: "The desktop keyring then stays unused until 'fob unlock'.")
    ) { context in
        try context.session.lock()
        try context.report(nil)
    }

    static let status = CommandHandler(
        Command(
            "status", summary: "Say whether the vault is unlocked",
            details:
                "The exit status is 0 if it is, 4 if it is locked, and 1 if there is none. Asking does not count as use."
        )
    ) { context in
        let keeper = try context.session.keySource()
        try context.report(keeper)
        if keeper == nil { ThisProcess.exit(status: Failure.Category.locked.rawValue) }
    }

    static let agent = CommandHandler(
        Command(
            "agent", summary: "Run the agent in the foreground",
            details: "Commands start one when they need it, so this is only for a service manager.",
            examples: ["systemctl --user enable --now fob-agent"]), helper: "fob-agent")
}

extension Context {
    /// - Parameter opening: Unlocks it in another way than the usual.
    package func stayUnlocked(after opening: () throws -> Void) throws {
        let seconds = try arguments[duration].map { text in
            guard let seconds = TimeFormat.parseDuration(text), seconds > 0 else {
                throw Failure.usage("--for takes a duration such as 90s, 30m or 8h.")
            }
            return seconds
        }
        try opening()
        try session.stayUnlocked(for: seconds)
        guard let keeper = try session.keySource() else {
            throw Failure(
                "The keyring did not take the key, and the agent is off. Run 'fob config agent on'.")
        }
        try report(keeper)
    }

    fileprivate func report(_ keeper: KeySource?) throws {
        switch keeper {
        case .agent(let seconds)?:
            try printResult(
                ["Unlocked; it locks in \(TimeFormat.duration(seconds))."],
                json: ["unlocked": true, "by": "agent", "locks_in": seconds])
        case .keyring?:
            try printResult(
                ["Unlocked by the desktop keyring."],
                json: ["unlocked": true, "by": "keyring", "locks_in": nil])
        case nil: try printResult(["Locked."], json: ["unlocked": false, "by": nil, "locks_in": nil])
        }
    }
}
