import FobOTP
import Foundation
import Testing

struct FoundationTypesTests {
    private let secret = Secret("12345678901234567890".utf8)

    /// https://www.rfc-editor.org/rfc/rfc6238#appendix-B
    @Test(arguments: [(30, "94287082"), (59.999, "94287082"), (60, "37359152")])
    func aDateIsRoundedDownToItsSecond(time: Double, code: String) throws {
        #expect(
            try Generator.totp(secret: secret, digits: 8).code(at: Date(timeIntervalSince1970: time)) == code)
    }

    @Test(arguments: [-1, .nan, .infinity, 1e30])
    func anImpossibleDateDoesNotTrap(time: Double) throws {
        let generator = try Generator.totp(secret: secret)
        #expect([0, UInt64.max / 30].contains(generator.step(at: Date(timeIntervalSince1970: time))))
    }

    @Test func aLinkSurvivesAsAURL() throws {
        let link = OTPAuthURI(
            issuer: "Bücher & Co", name: "me+1@example.com", generator: try .totp(secret: secret))
        #expect(try OTPAuthURI(url: #require(link.revealURL())).reveal() == link.reveal())
    }

    @Test func aSecretSurvivesAsData() { #expect(Secret(secret.revealData()) == secret) }

    @Test func anErrorHasALocalizedDescription() throws {
        let error = try #require(throws: OTPError.self) { try Secret(hex: "abc") }
        #expect((error as any Error).localizedDescription.contains("odd number"))
    }
}
