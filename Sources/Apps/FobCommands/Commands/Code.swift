import FobClipboard
import FobCommandLine
import FobLucky
import FobOTP
import FobSession
import FobSupport
import FobTerminal
import FobVault

private let next = Option("next", "The code after the current one")
private let previous = Option("previous", "The code before the current one")
private let fresh = Option("fresh", value: "SECONDS", "Wait for a code with this many seconds left")
private let copy = Option("copy", letter: "c", "Also copy it, and clear the clipboard later")
private let type = Option("type", "Also type it into the focused window")

extension Action {
    static let code = Action(
        Command(
            "code", operands: "QUERY", count: .oneOrMore, summary: "Print an account's code",
            details: """
                If several accounts match, a terminal gets a picker and a script gets exit status 3. \
                Each call moves an HOTP account's counter on.
                """,
            options: [.at, next, previous, fresh, copy, type],
            examples: ["fob code github", "fob code aws admin --fresh 10 --copy"])
    ) { context in
        let arguments = context.arguments
        let (query, moment) = try (context.requiredQuery(), Moment(context))
        let clipboard = arguments.has(copy) ? try context.clipboard() : nil
        let typist = arguments.has(type) ? try Typist(environment: context.environment) : nil

        let vault = try context.session.unlock()
        let records = try vault.records(for: query)
        let account = try context.session.find(query, in: records.accounts)
        let code = try vault.takeCode(of: account, at: moment.time(for: account.generator, in: context))
        try context.finish([Line(code.text)], json: account.json(with: code))
        defer { context.celebrate(code, of: account, in: vault, choices: records.choices) }

        do {
            if let clipboard {
                context.console.note(
                    Line(try clipboard.copy(code.text, timeout: records.settings.clipboardTimeout)))
            }
            try typist?.type(code.text)
        } catch {
            throw Failure(Failure(error).description, reason: .doneInPart)
        }
    }

    /// What `--copy` leaves running.
    static let clearClipboard = Action(
        Command(Clipboard.clearingCommand, operands: "TOOL SECONDS", count: 2...2, summary: nil)
    ) { try Clipboard.clearLater($0.arguments.operands) }
}

extension Context {
    func clipboard() throws -> Clipboard {
        try Clipboard(environment: environment, terminal: terminal?.device)
    }

    /// Marks a lucky code, and catches it if it is current.
    fileprivate func celebrate(_ code: Code, of account: Account, in vault: Vault, choices: Choices) {
        guard let kind = choices.kind(of: code.text, from: account) else { return }
        let isCaught = vault.catchIfLucky(code, of: account, choices: choices) != nil
        // A kind can give its code away, and standard error may be a log.
        guard Descriptor.standardError.isTerminal || code.expiresAt ?? .max <= clock.now else { return }
        console.note(Line("✦ \(kind.cheer(length: code.text.count, isCaught: isCaught))", .lucky))
    }
}

/// The time that the options ask a code for.
private struct Moment {
    private let fixedTime: UnixTime?
    private let secondsLeft: UInt64?

    init(_ context: Context) throws {
        try context.arguments.requireAtMostOne(of: next, previous, fresh)
        try context.arguments.requireAtMostOne(of: .at, fresh)
        fixedTime = try context.time(.at)
        secondsLeft = try context.arguments[fresh].map {
            guard let seconds = TimeText.parseSpan($0) else {
                throw Failure.usage("--fresh takes a number of seconds.")
            }
            return seconds
        }
    }

    /// Reads the clock only now, since the user may have spent a while at a prompt.
    func time(for generator: Generator, in context: Context) throws -> UnixTime {
        let (arguments, clock) = (context.arguments, context.clock)
        guard let period = generator.period else {
            guard let option = [Option.at, next, previous].first(where: arguments.has) else {
                return clock.now
            }
            throw Failure.usage(
                "\(option.flag) does not suit an HOTP account, whose codes follow a counter. Leave it out.")
        }
        if let secondsLeft {
            // A loop, because the clock can be set or the machine suspended during the wait.
            while true {
                let now = clock.preciseNow
                let wait = try generator.firstTime(withSecondsLeft: secondsLeft, from: now) - now
                guard wait > 0 else { return UnixTime(now) }
                if Descriptor.standardError.isTerminal {
                    context.console.note(
                        "Waiting \(TimeText.span(UInt64(min(wait, 1e9).rounded(.up)))) for a fresh code.")
                }
                Clock.sleep(seconds: wait + 0.002)
            }
        }
        let time = fixedTime ?? clock.now
        guard arguments.has(previous) else {
            return arguments.has(next) ? time.addingSaturating(period) : time
        }
        guard time >= period else {
            throw Failure.usage("There is no code before the first one. Give a later time.")
        }
        return time - period
    }
}
