import FobCommandLine
import FobOTP
import FobSession
import FobSupport
import FobTerminal
import FobVault

extension Action {
    static let verify = Action(
        Command(
            "verify", operands: "QUERY CODE", count: 2...Int.max,
            summary: "Find out why a site rejects your codes",
            details: """
                Give a code from your phone. For a time-based account Fob says how far this computer's clock is from \
                the phone's. For HOTP it moves the counter past that code. Exit status 1 means that no step made it.
                """,
            options: [.at], examples: ["fob verify github 123456", "fob verify github '123 456'"])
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
        let vault = try context.session.unlock()
        let account = try context.find(query, in: vault)
        let generator = account.generator
        guard let drift = try Drift(of: code, from: generator, at: time) else {
            throw notFound(code, from: generator, at: time)
        }

        var json: JSON = [
            "account_id": account.id.description, "step": drift.step, "drift_steps": drift.steps,
        ]
        var verdict: String
        if let period = generator.period {
            let seconds = Int(clamping: period).multipliedReportingOverflow(by: drift.steps).partialValue
            json = json.adding(["drift_seconds": seconds])
            verdict = clockVerdict(steps: drift.steps, seconds: seconds)
            if !drift.isCertain {
                verdict += " So far off, a mistyped code could match by chance: try a second one."
            }
        } else if drift.steps < 0 {
            json = json.adding(["counter": generator.counter])
            verdict =
                "That code is from counter \(drift.step), which Fob has already passed. Nothing was changed."
        } else {
            if !drift.isCertain {
                try context.confirm(
                    "That code is \(drift.steps.grouped) ahead, and a counter cannot go back. Move it on?")
            }
            let counter = drift.step.addingSaturating(1)
            try vault.update { $0.raiseCounter(of: generator.secret, to: counter) }
            json = json.adding(["counter": counter])
            verdict = "That code is from counter \(drift.step). Fob now carries on from \(counter)."
        }
        try context.finish([Line(verdict)], json: json)
    }
}

private func clockVerdict(steps: Int, seconds: Int) -> String {
    switch steps {
    case 0: "That is the current code: your clock is right."
    case -1: "That is the previous code. Either it changed while you typed, or your clock is a little fast."
    case 1: "That is the next code: your clock is a little slow. Most sites allow for that."
    default:
        "That code says your clock is \(TimeText.span(UInt64(seconds.magnitude))) \(steps > 0 ? "slow" : "fast"). "
            + "Run 'timedatectl set-ntp true' to set it."
    }
}

private func notFound(_ code: String, from generator: Generator, at time: UnixTime) -> Failure {
    if let other = Drift.otherParameters(making: code, from: generator, at: time) {
        return Failure(
            "The secret is right, but that code was made with \(other.summary). Set those with 'fob edit'.")
    }
    guard code.count(where: { !$0.isWhitespace }) == generator.digits else {
        return Failure(
            "This account's codes have \(generator.digits) characters. Check the code and the account.")
    }
    let reach = Drift.reach(of: generator)
    let range = generator.period.map { TimeText.span(min($0, 1 << 40) * reach) } ?? "\(reach.grouped) steps"
    return Failure(
        "This account made no such code within \(range). Check the code, the account and today's date; if all are right, enrol again."
    )
}
