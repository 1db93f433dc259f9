import FobOTP
import Testing

struct VerifierTests {
    let secret = GeneratorTests.rfcSecret(20)

    @Test(arguments: [(-2, false), (-1, true), (0, true), (1, true), (2, false)])
    func acceptsOnlyWithinTheWindow(drift: Int, isAccepted: Bool) throws {
        let generator = try Generator.totp(secret: secret)
        var verifier = Verifier(generator: generator)
        let outcome = try verifier.verify(generator.code(forStep: UInt64(100 + drift)), at: 3000)
        #expect(outcome == (isAccepted ? .accepted(drift: drift) : .rejected))
    }

    @Test func acceptsACodeOnceAndNoneFromBeforeIt() throws {
        let generator = try Generator.totp(secret: secret)
        var first = Verifier(generator: generator)
        #expect(try first.verify("287 082", at: 59) == .accepted(drift: 0))
        var later = Verifier(generator: generator, lastUsedStep: first.lastUsedStep)
        #expect(try later.verify("287082", at: 59) == .replayed)
        #expect(try later.verify("755224", at: 59) == .replayed)
        #expect(try later.verify("359152", at: 59) == .accepted(drift: 1))
    }

    @Test func aCodeThatTwoStepsShareIsStillAcceptedOnce() throws {
        let generator = try Generator.totp(secret: secret, digits: 4, period: 1)
        let step = try #require(
            try (1...200_000).first { try generator.code(forStep: $0) == generator.code(forStep: $0 + 1) })
        var verifier = Verifier(generator: generator)
        #expect(try verifier.verify(generator.code(forStep: step), at: step - 1) == .accepted(drift: 1))
        #expect(try verifier.verify(generator.code(forStep: step), at: step) == .replayed)
    }

    @Test func followsACounterForwardsOnly() throws {
        var verifier = Verifier(generator: try .hotp(secret: secret, counter: 1), window: 2)
        #expect(try verifier.verify("755224", at: 0) == .rejected)
        #expect(try verifier.verify("338314", at: 0) == .rejected)
        #expect(try verifier.verify("969429", at: 0) == .accepted(drift: 2))
        #expect(try verifier.verify("969429", at: 0) == .replayed)
        #expect(try verifier.verify("338314", at: 0) == .accepted(drift: 0))
    }

    @Test func survivesTheEndsOfTime() throws {
        let generator = try Generator.totp(secret: secret, period: 1)
        var verifier = Verifier(generator: generator, window: 5)
        for text in ["", "75522", "7552244", "७५५२२४"] {
            #expect(try verifier.verify(text, at: 0) == .rejected)
        }
        #expect(try verifier.verify(generator.code(at: .max), at: .max) == .accepted(drift: 0))
        #expect(try verifier.verify(generator.code(at: .max), at: .max) == .replayed)
    }
}
