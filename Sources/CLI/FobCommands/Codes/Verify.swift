import FobAccounts
import FobCommandLine
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let verify = CommandHandler(
        Command(
            "verify", operands: "QUERY CODE", count: 2...Int.max,
            summary: "Find out why a site rejects your codes",
            details: """
                Give a code from your phone. For a time-based account, Fob says how far this computer's clock is from \
                the phone's. For HOTP, it advances the counter past that code. Exit status 1 means that the code was not \
                found. If no account in the vault matches, Fob looks on connected security keys.
                """,
            options: [.at] + Option.securityKeyOptions,
            examples: ["fob verify github 123456", "fob verify github '123 456'"])
    ) { context in
        let (queryText, code) = splitQueryAndCode(context.arguments.operands)
        let query = try context.requiredQuery(queryText)
        // The user read the code before any prompt, so the clock is read before any prompt too.
        let time = try context.time(.at) ?? context.clock.now
        switch try context.findInVaultOrOnKeys(query) {
        case .onKey(let account, _): try context.verify(code, from: account, at: time)
        case .inVault(let account, let vault, _):
            // The search read only the matching records. Another record may share this account's counter.
            let completeAccount = try context.find(Query(account.id.description), in: vault)
            try context.verify(code, from: completeAccount, in: vault, at: time)
        }
    }
}

/// The code is the last operand, or the last few: phones show "123 456", and people type what they see.
private func splitQueryAndCode(_ operands: [String]) -> (query: String, code: String) {
    var words = operands
    var code = words.popLast() ?? ""
    while code.count < 6, words.count > 1, let group = words.last, group.count <= 4,
        (group + code).allSatisfy(\.isNumber)
    {
        code = words.removeLast() + code
    }
    return (words.joined(separator: " "), code)
}

extension Context {
    fileprivate func verify(_ code: String, from account: KeyAccount, at time: UnixTime) throws {
        let askForTouch = askForTouch
        guard
            let match = try account.findMatch(for: code, at: time, askForTouch: { askForTouch(account.key) }),
            let period = account.credential.period
        else {
            throw noSuchCode(within: UInt64(account.maximumDriftSteps), period: account.credential.period)
        }
        try reportClockDrift(match, period: period, of: account.id)
    }

    fileprivate func verify(_ code: String, from account: Account, in vault: Vault, at time: UnixTime) throws
    {
        let generator = account.generator
        guard let match = try CodeMatch(of: code, from: generator, at: time) else {
            throw explainMismatch(code, from: generator, at: time)
        }
        if let period = generator.period {
            return try reportClockDrift(match, period: period, of: account.id)
        }
        guard match.steps >= 0 else {
            return try printResult(
                [
                    "That code is from counter \(match.step), which Fob has already passed. Nothing was changed."
                ],
                json: match.json(of: account.id).adding(["counter": generator.counter]))
        }
        if !match.isCertain {
            try confirm(
                plural(
                    match.steps,
                    one: "That code is 1 step ahead, and a counter cannot go back. Advance the counter?",
                    other:
                        "That code is \(match.steps.withThousandsSeparators) steps ahead, and a counter cannot go back. Advance the counter?"
                ))
        }
        let counter = match.step.addingSaturating(1)
        try vault.update { $0.raiseCounter(of: generator.secret, to: counter) }
        try printResult(
            ["That code is from counter \(match.step). Fob now continues from \(counter)."],
            json: match.json(of: account.id).adding(["counter": counter]))
    }

    private func reportClockDrift(_ match: CodeMatch, period: UInt64, of id: RecordID) throws {
        let seconds = Int(clamping: period).multipliedReportingOverflow(by: match.steps).partialValue
        var text = describeClockDrift(steps: match.steps, seconds: seconds)
        if !match.isCertain {
            text += " At that distance a mistyped code could match by chance, so try a second one."
        }
        try printResult([StyledLine(text)], json: match.json(of: id).adding(["drift_seconds": seconds]))
    }
}

extension CodeMatch {
    fileprivate func json(of id: RecordID) -> JSON {
        ["account_id": id.description, "step": step, "drift_steps": steps]
    }
}

private func describeClockDrift(steps: Int, seconds: Int) -> String {
    let drift = TimeFormat.duration(UInt64(seconds.magnitude))
    return switch steps {
    case 0: "That is the current code: your clock is right."
    case -1: "That is the previous code. Either it changed while you typed, or your clock is a little fast."
    case 1: "That is the next code: your clock is a little slow. Most sites allow for that."
    case 2...: "That code says your clock is \(drift) slow. Run 'timedatectl set-ntp true' to set it."
    default: "That code says your clock is \(drift) fast. Run 'timedatectl set-ntp true' to set it."
    }
}

private func explainMismatch(_ code: String, from generator: Generator, at time: UnixTime) -> Failure {
    if let other = CodeMatch.otherParameters(making: code, from: generator, at: time) {
        return Failure(
            "The secret is right, but that code was made with \(other.summary).",
            advice: "Set those with 'fob edit'.")
    }
    guard code.count(where: { !$0.isWhitespace }) == generator.digits else {
        return Failure(
            "This account's codes have \(generator.digits) characters.",
            advice: "Check the code and the account.")
    }
    return noSuchCode(within: CodeMatch.searchRadius(of: generator), period: generator.period)
}

private func noSuchCode(within steps: UInt64, period: UInt64?) -> Failure {
    let message: Message =
        if let period {
            // The period is capped so that the product cannot overflow.
            "This account made no such code within \(TimeFormat.duration(min(period, 1 << 40) * steps))."
        } else {
            plural(
                steps, one: "This account made no such code within 1 step.",
                other: "This account made no such code within \(steps.withThousandsSeparators) steps.")
        }
    return Failure(
        message,
        advice: "Check the code, the account and today's date. If all are right, enroll at the site again.")
}
