import FobCommandLine
import FobLinux
import FobMaintenance
import FobMirrorState
import FobSession
import FobTerminal
import FobText

private let duration = Option(
    "for", value: "DURATION", "Stay unlocked this long, even if idle, such as 90s, 30m or 8h")

extension Command {
    package static let unlock = Command(
        "unlock", summary: "Unlock the vault for the commands that follow",
        details: """
            Any command that asks for the passphrase does this too. The vault locks on 'fob lock', after the \
            idle-timeout and, unless lock-with-screen is off, when the screen locks or the computer sleeps.
            """,
        options: [duration, .securityKey, .pinFile], examples: ["fob unlock --for 8h", "fob unlock --key"])
}

extension CommandHandler {
    static let unlock = CommandHandler(.unlock) { context in
        if context.arguments.has(.securityKey) { try context.replaceProcess(withHelper: .passkey) }
        try context.stayUnlocked {}
    }

    static let lock = CommandHandler(
        Command(
            "lock", summary: "Lock the vault now",
            details:
                "A PIN or a fingerprint does not reopen it. Fob also ignores the desktop keyring until you run 'fob unlock'."
        )
    ) { context in
        try context.session.lock()
        try context.printLockStatus(nil)
    }

    static let status = CommandHandler(
        Command(
            "status", summary: "Show whether the vault is unlocked",
            details: """
                The exit status is 0 if it is unlocked, 4 if it is locked, and 1 if there is no vault. This does not reset \
                the idle timer. While the vault is unlocked, it also warns of a mirror or a watched folder that is broken.
                """)
    ) { context in
        let keySource = try context.session.keySource()
        try context.printLockStatus(keySource)
        if keySource == nil { ThisProcess.exit(status: Failure.Category.locked.rawValue) }
        guard context.session.device.followsPhone, (try? context.session.isLocked()) == false else { return }
        for problem in context.session.phoneProblems { context.console.warn(problem.message) }
    }

    static let agent = CommandHandler(
        Command(
            "agent", summary: "Run the agent in the foreground",
            details: "Commands start one when they need it, so this is only for a service manager.",
            examples: ["systemctl --user enable --now fob-agent"]), helper: .agent)
}

extension Context {
    /// Keeps the vault unlocked for later commands.
    ///
    /// - Parameter unlock: Unlocks the vault first, for a method other than the passphrase.
    package func stayUnlocked(after unlock: () throws -> Void) throws {
        let seconds = try arguments[duration].map { text in
            guard let seconds = TimeFormat.parseDuration(text), seconds > 0 else {
                throw Failure.usage("--for takes a duration such as 90s, 30m or 8h.")
            }
            return seconds
        }
        try unlock()
        try session.stayUnlocked(for: seconds)
        guard let keySource = try session.keySource() else {
            throw Failure(
                "The desktop keyring did not store the vault's key, and the agent is off.",
                remedy: UnlockRemedy.turnOnAgent)
        }
        try printLockStatus(keySource)
    }

    fileprivate func printLockStatus(_ keySource: KeySource?) throws {
        let (state, source, secondsLeft): (String, String?, UInt64?) =
            switch keySource {
            case .agent(let seconds)?:
                ("Unlocked; it locks in \(TimeFormat.duration(seconds)).", "agent", seconds)
            case .keyring?: ("Unlocked by the desktop keyring.", "keyring", nil)
            case nil: ("Locked.", nil, nil)
            }
        let quickUnlock = session.quickUnlockStatus()
        let methods = quickUnlock.map(VerificationMethods.init) ?? .passphraseOnly
        try printResult(
            [state, quickUnlock?.summary].compactMap(\.self).map { StyledLine($0) },
            json: [
                "unlocked": keySource != nil, "by": source, "locks_in": secondsLeft, "pin": methods.hasPIN,
                "fingerprint": methods.hasFingerprint, "tries_left": quickUnlock?.triesLeft,
                "reopens_for": methods.canReopen ? quickUnlock?.reopenSeconds : nil,
            ])
    }
}
