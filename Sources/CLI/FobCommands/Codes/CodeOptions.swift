import FobAccounts
import FobClipboard
import FobCommandLine
import FobHardware
import FobKeyAccounts
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

extension Option {
    fileprivate static let next = Option("next", "Print the code after the current one")
    fileprivate static let previous = Option("previous", "Print the code before the current one")
    fileprivate static let fresh = Option(
        "fresh", value: "SECONDS", "Wait for a code with at least this many seconds left")
    static let copy = Option("copy", letter: "c", "Also copy it, and clear the clipboard later")
    static let type = Option("type", "Also type it into the focused window")
    static let codeOptions = [at, next, previous, fresh, copy, type]
}

/// The options that say which code to get and where to send it. All are checked before an HOTP counter advances.
struct CodeOptions {
    private let context: Context
    private let fixedTime: UnixTime?
    private let minimumSecondsLeft: UInt64?
    private let clipboard: Clipboard?

    init(_ context: Context) throws {
        let arguments = context.arguments
        try arguments.requireAtMostOne(of: .next, .previous, .fresh)
        try arguments.requireAtMostOne(of: .at, .fresh)
        self.context = context
        fixedTime = try context.time(.at)
        minimumSecondsLeft = try arguments[.fresh].map {
            guard let seconds = TimeFormat.parseDuration($0) else {
                throw Failure.usage("--fresh takes a number of seconds.")
            }
            return seconds
        }
        clipboard = arguments.has(.copy) ? try context.clipboard() : nil
        if arguments.has(.type) { try KeystrokeSender.requireDesktop(in: context.environment) }
    }

    /// Waits for the desktop's permission to type and for a fresh code. Call this before taking the code.
    ///
    /// It throws if the vault was locked during the wait.
    func prepare(forPeriod period: UInt64?, with vault: @autoclosure () -> Vault?) throws -> (
        keystrokeSender: KeystrokeSender?, time: UnixTime?
    ) {
        let shouldType = context.arguments.has(.type)
        guard shouldType || minimumSecondsLeft != nil else { return (nil, try time(forPeriod: period)) }
        return try context.session.failingIfLocked {
            let keystrokeSender =
                try shouldType
                ? KeystrokeSender(environment: context.environment, vault: vault()) {
                    context.console.inform(StyledLine($0))
                }
                : nil
            return (keystrokeSender, try time(forPeriod: period))
        }
    }

    /// The time whose code is wanted, or `nil` for now.
    ///
    /// The clock is read only here, because the user may have spent a while at a prompt.
    private func time(forPeriod period: UInt64?) throws -> UnixTime? {
        let arguments = context.arguments
        let clock = context.clock
        guard let period, period > 0 else {
            guard let option = [Option.at, .next, .previous].first(where: arguments.has) else { return nil }
            throw Failure.usage(
                "\(option.flag) does not apply to an HOTP account, whose codes follow a counter.",
                advice: "Leave it out.")
        }
        if let minimumSecondsLeft {
            return try Code.waitForTime(withSecondsLeft: minimumSecondsLeft, ofPeriod: period, by: clock) {
                wait in
                guard FileDescriptor.standardError.isTerminal else { return }
                context.console.inform(
                    "Waiting \(TimeFormat.duration(UInt64(min(wait, 1e9).rounded(.up)))) for a fresh code.")
            }
        }
        let time = fixedTime ?? clock.now
        guard arguments.has(.previous) else {
            return arguments.has(.next) ? time.addingSaturating(period) : fixedTime
        }
        guard time >= period else {
            throw Failure.usage("There is no code before the first one.", advice: "Give a later time.")
        }
        return time - period
    }

    /// The vault's settings, if the code is to be copied and the vault is already unlocked.
    private func clipboardSettings() throws -> Settings? {
        try context.session.vaultIfUnlocked(if: clipboard != nil)?.settings()
    }

    /// - Parameter records: The vault's records, or `nil` if the vault was not searched.
    func printCode(of account: KeyAccount, records: Records?) throws {
        let settings = try records?.settings ?? clipboardSettings()
        let askForTouch = context.askForTouch
        let (keystrokeSender, time) = try prepare(
            forPeriod: account.credential.period, with: context.session.vaultIfUnlocked())
        // With --fresh the key is asked for its current code, because the time found above can pass while it waits
        // for a touch.
        let code = try account.takeCode(at: minimumSecondsLeft == nil ? time : nil, clock: context.clock) {
            askForTouch(account.key)
        }
        try context.printResult([StyledLine(code.text)], json: account.json(with: code, sitesIn: records))
        context.session.recordUseIfUnlocked(of: account.id)
        try copyAndType(code, settings: settings ?? Settings(), keystrokeSender: keystrokeSender)
    }

    /// Copies and types a code that has been printed.
    func copyAndType(_ code: Code, settings: Settings, keystrokeSender: KeystrokeSender?) throws {
        do {
            if let clipboard {
                context.console.inform(
                    StyledLine(try clipboard.copy(code.text, timeout: settings.clipboardTimeout).message))
            }
            try keystrokeSender?.type(code.text)
            if let warning = keystrokeSender?.warning(for: code.text) { context.console.warn("\(warning)") }
        } catch {
            throw Failure(Failure(error).message, code: .doneInPart)
        }
    }
}
