import FobText

/// Checks the codes that one user submits to a server, and accepts each at most once.
///
/// Store ``lastUsedStep`` with the user after every accepted code, in the transaction that signs them in.
/// Limiting the number of attempts is the server's job (RFC 4226, section 7.3).
///
/// ```swift
/// var verifier = Verifier(generator: generator, window: 1, lastUsedStep: storedStep)
/// if case .accepted = try verifier.verify(submitted, at: now) {
///     storedStep = verifier.lastUsedStep
/// }
/// ```
public struct Verifier: Sendable {
    /// The verdict on a code.
    public enum Outcome: Hashable, Sendable {
        /// The code is right and new. `drift` is how many steps the user's device is ahead.
        case accepted(drift: Int)
        /// The code is right, but it or a later one has been used.
        case replayed
        /// The code is wrong, or is outside the window.
        case rejected
    }

    /// The time step or counter of the last accepted code.
    public private(set) var lastUsedStep: UInt64?
    private let generator: Generator
    private let window: UInt64

    /// Makes a verifier for one user.
    ///
    /// - Parameters:
    ///   - generator: The user's secret and parameters.
    ///   - window: How many steps a code may be early or late. HOTP codes may only be ahead.
    ///   - lastUsedStep: What ``lastUsedStep`` was after this user's last accepted code.
    public init(generator: Generator, window: UInt16 = 1, lastUsedStep: UInt64? = nil) {
        self.generator = generator
        self.window = UInt64(window)
        self.lastUsedStep = lastUsedStep
    }

    /// Checks `code` at `time`, in Unix seconds, ignoring case and white space.
    ///
    /// Every step of the window is computed and compared in constant time, whichever matches.
    public mutating func verify(_ code: String, at time: UInt64) throws(OTPError) -> Outcome {
        var expected = generator.step(at: time)
        var first = expected.subtractingSaturating(window)
        if generator.counter != nil {
            expected = max(expected, lastUsedStep?.addingSaturating(1) ?? 0)
            first = expected
            // The step that was just used is checked too, so that its code is reported as a replay.
            if let lastUsedStep, lastUsedStep == expected.subtractingSaturating(1) { first = lastUsedStep }
        }
        let steps = try generator.steps(matching: code, in: first...expected.addingSaturating(window))
        // Two steps can share a code. Judging by the earliest and using up the latest keeps it single-use.
        guard let earliest = steps.first, let latest = steps.last else { return .rejected }
        if let lastUsedStep, earliest <= lastUsedStep { return .replayed }
        lastUsedStep = latest
        return .accepted(drift: Int(Int64(bitPattern: latest &- expected)))
    }
}

extension Generator {
    /// The steps of `range` whose code is `code`, in order. The time taken says nothing about near misses.
    package func steps(matching code: String, in range: ClosedRange<UInt64>) throws(OTPError) -> [UInt64] {
        let typed = String(String.UnicodeScalarView(code.unicodeScalars.filter { !$0.isBlank }))
        let submitted = Secret((kind == .steam ? typed.uppercased() : typed.lowercased()).utf8)
        var steps: [UInt64] = []
        for step in range where Secret(try self.code(forStep: step).utf8) == submitted {
            steps.append(step)
        }
        return steps
    }
}
