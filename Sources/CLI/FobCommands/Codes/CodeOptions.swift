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
    fileprivate static let next = Option("next", "The code after the current one")
    fileprivate static let previous = Option("previous", "The code before the current one")
    fileprivate static let fresh = Option(
        "fresh", value: "SECONDS", "Wait for a code with this many seconds left")
    static let copy = Option("copy", letter: "c", "Also copy it, and clear the clipboard later")
    fileprivate static let type = Option("type", "Also type it into the focused window")
    static let codeOptions = [at, next, previous, fresh, copy, type]
}

/// Which code the options ask for, and where it is to go. All is checked before an HOTP code is spent.
struct CodeOptions {
    private let context: Context
    private let fixedTime: UnixTime?
    private let secondsLeft: UInt64?
    private let clipboard: Clipboard?

    init(_ context: Context) throws {
        let arguments = context.arguments
        try arguments.requireAtMostOne(of: .next, .previous, .fresh)
        try arguments.requireAtMostOne(of: .at, .fresh)
        (self.context, fixedTime) = (context, try context.time(.at))
        secondsLeft = try arguments[.fresh].map {
            guard let seconds = TimeFormat.parseDuration($0) else {
                throw Failure.usage("--fresh takes a number of seconds.")
            }
            return seconds
        }
        clipboard = arguments.has(.copy) ? try context.clipboard() : nil
        if arguments.has(.type) { try KeystrokeSender.requireDesktop(in: context.environment) }
    }

    /// Does all the waiting, before the code is taken: for the desktop's permission to type, and for a fresh code.
    /// Throws if the vault was locked meanwhile.
    func prepare(forPeriod period: UInt64?, with vault: @autoclosure () -> Vault?) throws -> (
        typist: KeystrokeSender?, time: UnixTime?
    ) {
        let types = context.arguments.has(.type)
        guard types || secondsLeft != nil else { return (nil, try time(forPeriod: period)) }
        return try context.session.failingIfLocked {
            let typist =
                try types
                ? KeystrokeSender(environment: context.environment, vault: vault()) {
                    context.console.inform(StyledLine($0))
                }
                : nil
            return (typist, try time(forPeriod: period))
        }
    }

    /// `nil` is now. It reads the clock only here, since the user may have spent a while at a prompt.
    private func time(forPeriod period: UInt64?) throws -> UnixTime? {
        let (arguments, clock) = (context.arguments, context.clock)
        guard let period, period > 0 else {
            guard let option = [Option.at, .next, .previous].first(where: arguments.has) else { return nil }
            throw Failure.usage(
                "\(option.flag) does not suit an HOTP account, whose codes follow a counter. Leave it out.")
        }
        if let secondsLeft {
            return try Code.waitForTime(withSecondsLeft: secondsLeft, ofPeriod: period, by: clock) { wait in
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
            throw Failure.usage("There is no code before the first one. Give a later time.")
        }
        return time - period
    }

    /// Only copying needs them.
    func settingsIfOpen() throws -> Settings? {
        try context.session.vaultIfOpen(if: clipboard != nil)?.settings()
    }

    func printCode(of account: KeyAccount, settings: Settings?) throws {
        let ask = context.askForTouch
        let (typist, time) = try prepare(
            forPeriod: account.credential.period, with: context.session.vaultIfOpen())
        // A fresh code can still expire while the key waits for its touch.
        let code = try account.takeCode(at: secondsLeft == nil ? time : nil, clock: context.clock) {
            ask(account.key)
        }
        try context.printResult([StyledLine(code.text)], json: account.json(with: code))
        try copyAndType(code, settings: settings ?? Settings(), keystrokeSender: typist)
    }

    /// Copies and types a code that has been printed.
    func copyAndType(_ code: Code, settings: Settings, keystrokeSender typist: KeystrokeSender?) throws {
        do {
            if let clipboard {
                context.console.inform(
                    StyledLine(try clipboard.copy(code.text, timeout: settings.clipboardTimeout).message))
            }
            try typist?.type(code.text)
            typist?.warning(for: code.text).map { Message($0) }.map(context.console.warn)
        } catch {
            throw Failure(Failure(error).message, code: .doneInPart)
        }
    }
}
