import FobLinux
import FobOTP
import FobText

/// Which step made a code that came from another device.
package struct CodeMatch: Equatable, Sendable {
    /// The time step or counter value.
    package let step: UInt64
    /// How many steps that is ahead of ours; negative if behind.
    package let steps: Int
    /// Whether a mistyped code would hardly ever have matched this near.
    package let isCertain: Bool

    /// Finds the nearest step that makes `code`, or `nil` if there is none within ``searchRadius(of:)``.
    package init?(of code: String, from generator: Generator, at time: UnixTime) throws {
        let (expected, reach) = (generator.step(at: time), Self.searchRadius(of: generator))
        let range = expected.subtractingSaturating(reach)...expected.addingSaturating(reach)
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
        return others.first { other in
            var verifier = Verifier(generator: other)
            return digits >= 6 && (try? verifier.verify(code, at: time)).map { $0 != .rejected } == true
        }
    }

    /// How many steps are searched each way: up to a day, but so few that a wrong code matches 1 time in 200.
    package static func searchRadius(of generator: Generator) -> UInt64 {
        let wanted = generator.period.map { max(2, 86_400 / $0) } ?? 1000
        return min(wanted, UInt64(codeCount(of: generator) / 400))
    }

    /// How many different codes there are, as far as it matters here.
    private static func codeCount(of generator: Generator) -> Int {
        generator.kind.isStandard
            ? (0..<min(generator.digits, 7)).reduce(1) { count, _ in count * 10 } : 10_000_000
    }
}
