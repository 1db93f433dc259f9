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
                Give a code from your phone. For a time-based account Fob says how far this computer's clock is from \
                the phone's. For HOTP it moves the counter past that code. Exit status 1 means that no step made it. \
                If no account in the vault matches, plugged-in keys are asked.
                """,
            options: [.at] + Option.securityKeyOptions,
            examples: ["fob verify github 123456", "fob verify github '123 456'"])
    ) { context in
        var words = context.arguments.operands
        var code = words.removeLast()
        // Phones show "123 456", and people type what they see.
        while code.count < 6, words.count > 1, let group = words.last, group.count <= 4,
            (group + code).allSatisfy(\.isNumber)
        {
            code = words.removeLast() + code
        }
        // The code was read before any prompt, so the time is too.
        let (query, time) = try (
            context.requiredQuery(words.joined(separator: " ")), context.time(.at) ?? context.clock.now
        )
        switch try context.findInVaultOrOnKeys(query) {
        case .onKey(let account, _): try context.verify(code, from: account, at: time)
        case .inVault(let account, let vault, _):
            // The search read only the records that match, and another may share the counter.
            let whole = try context.find(Query(account.id.description), in: vault)
            try context.verify(code, from: whole, in: vault, at: time)
        }
    }
}

extension Context {
    fileprivate func verify(_ code: String, from account: KeyAccount, at time: UnixTime) throws {
        let askForTouch = askForTouch
        guard
            let drift = try account.findMatch(for: code, at: time, askForTouch: { askForTouch(account.key) }),
            let period = account.credential.period
        else {
            throw noSuchCode(within: UInt64(account.maximumDriftSteps), period: account.credential.period)
        }
        try report(drift, period: period, of: account.id)
    }

    fileprivate func verify(_ code: String, from account: Account, in vault: Vault, at time: UnixTime) throws
    {
        let generator = account.generator
        guard let drift = try CodeMatch(of: code, from: generator, at: time) else {
            throw notFound(code, from: generator, at: time)
        }
        if let period = generator.period { return try report(drift, period: period, of: account.id) }
        guard drift.steps >= 0 else {
            return try printResult(
                [
                    "That code is from counter \(drift.step), which Fob has already passed. Nothing was changed."
                ],
                json: drift.json(of: account.id).adding(["counter": generator.counter]))
        }
        if !drift.isCertain {
            try confirm(
                "That code is \(drift.steps.withThousandsSeparators) ahead, and a counter cannot go back. Move it on?"
            )
        }
        let counter = drift.step.addingSaturating(1)
        try vault.update { $0.raiseCounter(of: generator.secret, to: counter) }
        try printResult(
            ["That code is from counter \(drift.step). Fob now carries on from \(counter)."],
            json: drift.json(of: account.id).adding(["counter": counter]))
    }

    private func report(_ drift: CodeMatch, period: UInt64, of id: RecordID) throws {
        let seconds = Int(clamping: period).multipliedReportingOverflow(by: drift.steps).partialValue
        let doubt =
            drift.isCertain ? "" : " So far off, a mistyped code could match by chance: try a second one."
        try printResult(
            [StyledLine(clockVerdict(steps: drift.steps, seconds: seconds) + doubt)],
            json: drift.json(of: id).adding(["drift_seconds": seconds]))
    }
}

extension CodeMatch {
    fileprivate func json(of id: RecordID) -> JSON {
        ["account_id": id.description, "step": step, "drift_steps": steps]
    }
}

private func clockVerdict(steps: Int, seconds: Int) -> String {
    switch steps {
    case 0: "That is the current code: your clock is right."
    case -1: "That is the previous code. Either it changed while you typed, or your clock is a little fast."
    case 1: "That is the next code: your clock is a little slow. Most sites allow for that."
    default:
        "That code says your clock is \(TimeFormat.duration(UInt64(seconds.magnitude))) \(steps > 0 ? "slow" : "fast"). "
            + "Run 'timedatectl set-ntp true' to set it."
    }
}

private func notFound(_ code: String, from generator: Generator, at time: UnixTime) -> Failure {
    if let other = CodeMatch.otherParameters(making: code, from: generator, at: time) {
        return Failure(
            "The secret is right, but that code was made with \(other.summary). Set those with 'fob edit'.")
    }
    guard code.count(where: { !$0.isWhitespace }) == generator.digits else {
        return Failure(
            "This account's codes have \(generator.digits) characters. Check the code and the account.")
    }
    return noSuchCode(within: CodeMatch.searchRadius(of: generator), period: generator.period)
}

private func noSuchCode(within steps: UInt64, period: UInt64?) -> Failure {
    let range =
        period.map { TimeFormat.duration(min($0, 1 << 40) * steps) }
        ?? "\(steps.withThousandsSeparators) steps"
    return Failure(
        "This account made no such code within \(range). Check the code, the account and today's date; if all are right, enrol again."
    )
}
