import FobOTP
import Foundation
import Testing

/// The code blocks of FobOTP's getting-started article and of docs/fobotp.md, word for word.
struct OTPExamples {
    @Test func showingACode() throws {
        let uri = try OTPAuthURI(parsing: "otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP")
        let now = Date()
        let code = try uri.generator.code(at: now)
        let expiry = uri.generator.expiry(at: now)

        let generator = try Generator.totp(secret: Secret(base32: "JBSW Y3DP EHPK 3PXP"))

        #expect(try generator.code(at: now) == code)
        #expect(try #require(expiry) > now)
    }

    @Test func advancingACounter() throws {
        let generator = try Generator.hotp(secret: Secret("12345678901234567890".utf8))
        var saved: Generator?
        func save(_ generator: Generator) throws { saved = generator }

        let code = try generator.code(at: Date())
        try save(generator.successor())

        #expect(code == "755224")
        #expect(saved?.counter == 1)
    }

    @Test func enrollingAndCheckingAUser() throws {
        let generator = try Generator.totp(secret: .random())
        let link = OTPAuthURI(issuer: "Example", name: "me", generator: generator).reveal()
        let storedSecret = generator.secret.revealData()

        let submitted = try OTPAuthURI(parsing: link).generator.code(at: Date())
        var storedStep: UInt64?
        try check(submitted, storedSecret: storedSecret, storedStep: &storedStep)
        #expect(storedStep != nil)
    }

    private func check(_ submitted: String, storedSecret: Data, storedStep: inout UInt64?) throws {
        let generator = try Generator.totp(secret: Secret(storedSecret))
        var verifier = Verifier(generator: generator, lastUsedStep: storedStep)
        if case .accepted = try verifier.verify(submitted, at: Date()) {
            storedStep = verifier.lastUsedStep
        }
    }
}
