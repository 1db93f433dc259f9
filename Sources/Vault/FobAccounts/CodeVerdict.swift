import FobLinux
import FobOTP
import FobText
import FobVault

/// What a code from another device says about why a site rejects this computer's codes.
package enum CodeVerdict: Equatable, Sendable {
    /// The other device's clock is ahead by `seconds`, which is 0 if the clocks agree.
    case clockDrift(CodeMatch, seconds: Int)
    /// Fob's counter has already passed the code.
    case counterAhead(CodeMatch)
    /// Fob's counter has not reached the code. ``Records/advanceCounter(of:past:)`` mends that.
    case counterBehind(CodeMatch)
    /// The secret is right, but the other device has the parameters of this generator.
    case otherParameters(Generator)

    /// Throws if the secret does not make `code`.
    package init(on code: String, from generator: Generator, at time: UnixTime) throws {
        if let match = try CodeMatch(of: code, from: generator, at: time) {
            self.init(match, period: generator.period)
        } else if let other = CodeMatch.otherParameters(making: code, from: generator, at: time) {
            self = .otherParameters(other)
        } else if code.count(where: { !$0.isWhitespace }) != generator.digits {
            throw Failure(
                "This account's codes have \(generator.digits) characters.",
                remedy: CodeRemedy.checkCodeAndAccount)
        } else {
            throw Failure.noSuchCode(within: CodeMatch.searchRadius(of: generator), period: generator.period)
        }
    }

    /// - Parameter period: `nil` for a counter-based account.
    package init(_ match: CodeMatch, period: UInt64?) {
        if let period {
            let seconds = Int(clamping: period).multipliedReportingOverflow(by: match.steps).partialValue
            self = .clockDrift(match, seconds: seconds)
        } else {
            self = match.steps < 0 ? .counterAhead(match) : .counterBehind(match)
        }
    }

    /// What to tell the user. For a counter that is behind, it is true once the counter has been advanced.
    package var message: Message {
        switch self {
        case .clockDrift(let match, let seconds):
            Self.describeDrift(steps: match.steps, seconds: seconds)
                + (match.isCertain
                    ? "" : " At that distance a mistyped code could match by chance, so try a second one.")
        case .counterAhead(let match):
            "That code is from counter \(match.step), which Fob has already passed. Nothing was changed."
        case .counterBehind(let match):
            "That code is from counter \(match.step). Fob now continues from \(match.nextCounter)."
        case .otherParameters(let other):
            Message("The secret is right, but that code was made with \(other.summary).").suggesting(
                CodeRemedy.setParameters)
        }
    }

    private static func describeDrift(steps: Int, seconds: Int) -> Message {
        let drift = TimeFormat.duration(UInt64(seconds.magnitude))
        return switch steps {
        case 0: "That is the current code: your clock is right."
        case -1:
            "That is the previous code. Either it changed while you typed, or your clock is a little fast."
        case 1: "That is the next code: your clock is a little slow. Most sites allow for that."
        case 2...: Message("That code says your clock is \(drift) slow.").suggesting(CodeRemedy.setClock)
        default: Message("That code says your clock is \(drift) fast.").suggesting(CodeRemedy.setClock)
        }
    }
}

extension CodeMatch {
    package var nextCounter: UInt64 { step.addingSaturating(1) }

    /// What the user must agree to before the counter is advanced, or `nil` if the match is certain.
    package var questionBeforeAdvancing: String? {
        guard !isCertain else { return nil }
        return plural(
            steps, one: "That code is 1 step ahead, and a counter cannot go back. Advance the counter?",
            other:
                "That code is \(steps.withThousandsSeparators) steps ahead, and a counter cannot go back. Advance the counter?"
        )
    }
}

extension Records {
    package mutating func advanceCounter(of account: Account, past match: CodeMatch) {
        raiseCounter(of: account.generator.secret, to: match.nextCounter)
    }
}

extension Failure {
    package static func noSuchCode(within steps: UInt64, period: UInt64?) -> Failure {
        let message: Message =
            if let period {
                // The period is capped so that the product cannot overflow.
                "This account made no such code within \(TimeFormat.duration(min(period, 1 << 40) * steps))."
            } else {
                plural(
                    steps, one: "This account made no such code within 1 step.",
                    other: "This account made no such code within \(steps.withThousandsSeparators) steps.")
            }
        return Failure(message, remedy: CodeRemedy.checkOrEnrollAgain)
    }
}
