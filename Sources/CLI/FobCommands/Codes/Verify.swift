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
        let verdict = try account.verdict(on: code, at: time, askForTouch: { askForTouch(account.key) })
        try report(verdict, of: account.id)
    }

    fileprivate func verify(_ code: String, from account: Account, in vault: Vault, at time: UnixTime) throws
    {
        let verdict = try CodeVerdict(on: code, from: account.generator, at: time)
        guard case .counterBehind(let match) = verdict else {
            return try report(verdict, of: account.id, counter: account.generator.counter)
        }
        if let question = match.questionBeforeAdvancing { try confirm(question) }
        try vault.update { $0.advanceCounter(of: account, past: match) }
        try report(verdict, of: account.id, counter: match.nextCounter)
    }

    private func report(_ verdict: CodeVerdict, of id: RecordID, counter: UInt64? = nil) throws {
        let json: JSON =
            switch verdict {
            case .clockDrift(let match, let seconds): match.json(of: id).adding(["drift_seconds": seconds])
            case .counterAhead(let match), .counterBehind(let match):
                match.json(of: id).adding(["counter": counter])
            case .otherParameters: throw Failure(verdict.message)
            }
        try printResult([StyledLine(verdict.message.commandLineText)], json: json)
    }
}

extension CodeMatch {
    fileprivate func json(of id: RecordID) -> JSON {
        ["account_id": id.description, "step": step, "drift_steps": steps]
    }
}
