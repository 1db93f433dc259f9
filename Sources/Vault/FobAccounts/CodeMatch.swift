import FobLinux
import FobOTP
import FobText

/// The step at which an account makes a code that came from another device. It shows how far a clock or a
/// counter has drifted.
package struct CodeMatch: Equatable, Sendable {
    /// The time step or counter value.
    package let step: UInt64
    /// How many steps the other device is ahead of this one. It is negative if that device is behind.
    package let steps: Int
    /// Whether the match is so close that a mistyped code is very unlikely to have caused it.
    package let isCertain: Bool

    /// Finds the nearest step that makes `code`, or `nil` if there is none within ``searchRadius(of:)``.
    package init?(of code: String, from generator: Generator, at time: UnixTime) throws {
        let expected = generator.step(at: time)
        let radius = Self.searchRadius(of: generator)
        let range = expected.subtractingSaturating(radius)...expected.addingSaturating(radius)
        let offsets = try generator.steps(matching: code, in: range).map {
            Int(Int64(bitPattern: $0 &- expected))
        }
        guard let nearest = offsets.min(by: { abs($0) < abs($1) }) else { return nil }
        self.init(
            step: expected &+ UInt64(bitPattern: Int64(nearest)), steps: nearest,
            among: Self.codeCount(of: generator))
    }

    /// - Parameter codeCount: How many different codes the account has, at least.
    package init(step: UInt64, steps: Int, among codeCount: Int) {
        self.step = step
        self.steps = steps
        isCertain = abs(steps) <= max(1, codeCount / 10_000)
    }

    /// The usual parameters under which the same secret makes `code` about now, if there are any.
    package static func otherParameters(making code: String, from generator: Generator, at time: UnixTime)
        -> Generator?
    {
        guard generator.kind == .totp else { return nil }
        let digits = code.count(where: \.isNumber)
        let others = [Algorithm.sha1, .sha256, .sha512].flatMap { algorithm in
            [generator.period ?? 30, 30, 60].compactMap {
                try? Generator.totp(
                    secret: generator.secret, algorithm: algorithm, digits: digits, period: $0)
            }
        }
        // A shorter code would match by chance too often.
        guard digits >= 6 else { return nil }
        return others.first { other in
            var verifier = Verifier(generator: other)
            guard let outcome = try? verifier.verify(code, at: time) else { return false }
            return outcome != .rejected
        }
    }

    /// How many steps are searched in each direction. They cover up to a day, but are so few that a wrong
    /// code matches at most 1 time in 200.
    package static func searchRadius(of generator: Generator) -> UInt64 {
        let wanted = generator.period.map { max(2, 86_400 / $0) } ?? 1000
        return min(wanted, UInt64(codeCount(of: generator) / 400))
    }

    /// The number of different codes, capped at ten million because more would not change the search.
    private static func codeCount(of generator: Generator) -> Int {
        generator.kind.isStandard
            ? (0..<min(generator.digits, 7)).reduce(1) { count, _ in count * 10 } : 10_000_000
    }
}
