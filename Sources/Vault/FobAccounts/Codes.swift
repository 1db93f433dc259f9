import FobLinux
import FobOTP
import FobText
import FobVault

/// A one-time code and the time when it expires.
package struct Code: Equatable, Sendable {
    package let text: String
    /// This is `nil` for an HOTP code, which does not expire.
    package let expiresAt: UnixTime?

    /// Makes the time-based code for `time`. Returns `nil` for HOTP, whose codes come from
    /// ``Vault/takeCode(of:at:)``.
    package init?(of generator: Generator, at time: UnixTime) throws {
        guard let expiry = generator.expiry(at: time) else { return nil }
        text = try generator.code(at: time)
        expiresAt = expiry
    }

    package init(text: String, expiresAt: UnixTime?) {
        self.text = text
        self.expiresAt = expiresAt
    }

    /// The code in groups, or as many dots as it has digits if it is hidden.
    package static func grouped(_ code: String?, orDots digits: Int) -> String {
        grouped(code ?? String(repeating: "•", count: digits))
    }

    /// Whether the code expires so soon that the next one is worth showing.
    package static func isAboutToExpire(secondsLeft: UInt64, ofPeriod period: UInt64) -> Bool {
        secondsLeft <= min(10, period / 3)
    }

    /// The first moment from `time` on at which a code has `seconds` left.
    package static func firstTime(withSecondsLeft seconds: UInt64, ofPeriod period: UInt64, from time: Double)
        throws -> Double
    {
        guard seconds <= period else {
            throw Failure(
                "This account's codes last \(TimeFormat.duration(period)), so none is valid for that long.",
                code: .usage, remedy: CodeRemedy.askForShorterTime
            )
        }
        let expiry = Double((UnixTime(time) - UnixTime(time) % period).addingSaturating(period))
        // A code has its whole period left only for an instant, so the first second of a step counts as that.
        return expiry - time >= Double(min(seconds, period - 1)) ? time : expiry
    }

    /// Waits until a code has `seconds` left, and returns the time.
    package static func waitForTime(
        withSecondsLeft seconds: UInt64, ofPeriod period: UInt64, by clock: WallClock,
        willWait: (Double) -> Void = { _ in }
    ) throws -> UnixTime {
        // This loops because the clock can be set, or the machine suspended, during the wait.
        while true {
            let now = clock.preciseNow
            let wait = try firstTime(withSecondsLeft: seconds, ofPeriod: period, from: now) - now
            guard wait > 0 else { return UnixTime(now) }
            willWait(wait)
            clock.wait(wait + 0.002)
        }
    }

    /// Splits a code into groups, as in `123 456`, `1234 5678` or `123 456 789`. A code of five characters or
    /// fewer is easy to read whole.
    package static func grouped(_ code: String) -> String {
        let sizes: [Int: [Int]] = [6: [3, 3], 7: [3, 4], 8: [4, 4], 9: [3, 3, 3], 10: [3, 3, 4]]
        var rest = code[...]
        return (sizes[code.count] ?? [code.count]).map { size in
            defer { rest = rest.dropFirst(size) }
            return rest.prefix(size)
        }.joined(separator: " ")
    }
}

extension Vault {
    /// The code to use at `time`. An HOTP code is returned only once its advanced counter is saved.
    ///
    /// The account becomes the most recently used.
    package func takeCode(of account: Account, at time: UnixTime) throws -> Code {
        let code =
            try Code(of: account.generator, at: time)
            ?? Code(text: update(spendsCounter: true) { try $0.spendCode(of: account).code }, expiresAt: nil)
        recordUse(of: account.id)
        return code
    }
}

extension Generator {
    /// A summary such as `TOTP, SHA1, 6 digits, every 30 s`.
    package var summary: String {
        let pace = period.map { "every \($0) s" } ?? "counter \(counter ?? 0)"
        return "\(kind.rawValue.uppercased()), \(algorithm.rawValue), \(digits) digits, \(pace)"
    }
}
