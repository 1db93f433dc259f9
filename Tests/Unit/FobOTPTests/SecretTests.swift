import FobOTP
import FobTestSupport
import Foundation
import Testing

struct SecretTests {
    @Test func cannotBePrintedOrDumped() throws {
        let secret = Secret([UInt8](repeating: 201, count: 20))
        let uri = OTPAuthURI(
            issuer: "A", name: "b", generator: try .motp(secret: secret, pin: Secret("97531".utf8)))
        var text = "\(secret) \(uri) \(String(reflecting: uri)) \(Verifier(generator: uri.generator))"
        dump(uri, to: &text)
        #expect(text.contains("<secret>"))
        for spelling in ["201", "c9c9", secret.revealBase32(), "97531", "0x"] {
            #expect(!text.contains(spelling))
        }
    }

    /// https://www.rfc-editor.org/rfc/rfc4648#section-10
    @Test(arguments: [
        ("f", "MY"), ("fo", "MZXQ"), ("foo", "MZXW6"), ("foob", "MZXW6YQ"), ("foobar", "MZXW6YTBOI"),
    ])
    func matchesTheTableOfRFC4648(text: String, base32: String) throws {
        #expect(Secret(text.utf8).revealBase32() == base32)
        #expect(try Secret(base32: base32) == Secret(text.utf8))
    }

    @Test(arguments: [
        "mzxw 6ytb oi", "MZXW-6YTB-OI======", "\u{FEFF}MZXW\u{A0}6YTB\u{200B}OI\r\n", "MZXW–6YTB–OI",
        "MZXW6YTBOJ",
    ])
    func readsBase32AsSitesShowIt(text: String) throws {
        #expect(try Secret(base32: text) == Secret("foobar".utf8))
    }

    @Test func namesTheBadCharacterAndNoOther() {
        #expect(throws: OTPError.invalidSecret("Character 6 ('0') is not base32 (A-Z and 2-7).")) {
            try Secret(base32: "MZXW 0YTB")
        }
        #expect(errorMessage { try Secret(base32: "MZ\u{1B}") }?.contains("Character 3 (U+1B)") == true)
        #expect(errorMessage { try Secret(hex: "abc") }?.contains("odd number") == true)
    }

    @Test func sitsInMemoryThatIsLockedAndNotDumped() throws {
        let secret = Secret.random()
        let address = secret.withUnsafeBytes { UInt(bitPattern: $0.baseAddress) }
        let maps = try output(of: "cat", "/proc/\(getpid())/smaps").split(separator: "\n")
        let fromItsMapping = maps.drop { line in
            let bounds = line.prefix { $0 != " " }.split(separator: "-").compactMap { UInt($0, radix: 16) }
            return !(bounds.count == 2 && bounds[0] <= address && address < bounds[1])
        }
        let flags = try #require(fromItsMapping.first { $0.hasPrefix("VmFlags:") }).split(separator: " ")
        #expect(flags.contains("lo"))
        #expect(flags.contains("dd"))
        withExtendedLifetime(secret) {}
    }

    @Test func isWipedOnRelease() throws {
        // A neighbor on the same page keeps that page mapped.
        while true {
            var secret: Secret? = Secret([7, 7, 7, 7])
            let neighbor = Secret([1])
            let start = try #require(secret?.withUnsafeBytes { $0.baseAddress })
            let page = { (address: UnsafeRawPointer?) in Int(bitPattern: address) / Int(getpagesize()) }
            guard page(start) == page(neighbor.withUnsafeBytes { $0.baseAddress }) else { continue }
            #expect(start.loadUnaligned(as: UInt32.self) == 0x0707_0707)
            secret = nil
            return withExtendedLifetime(neighbor) { #expect(start.loadUnaligned(as: UInt32.self) == 0) }
        }
    }
}
