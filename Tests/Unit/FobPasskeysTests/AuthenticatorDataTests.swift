import FobCrypto
import FobPasskeys
import FobTestSupport
import FobText
import FobVault
import Testing

struct AuthenticatorDataTests {
    @Test func damagedDataNeverTraps() throws {
        var random = SeededRandom(9)
        let intact = try AuthenticatorData(
            for: .sample(), isVerified: true, aaguid: Array(repeating: 0, count: 16))
        // In CBOR, these bytes announce long lengths, nesting, or the end of an item.
        let hazards: [UInt8] = [0x1B, 0x5B, 0x9B, 0xBB, 0xBF, 0xFF, 0x81]
        let readableCount = (0..<5000).count { _ in
            var bytes = intact.bytes
            for _ in 0..<random.number(1...4) {
                bytes[random.number(32...70)] = random.pick(hazards + [UInt8(random.number(0...255))])
            }
            let damaged = try? AuthenticatorData(Array(bytes.prefix(random.number(30...300))))
            return damaged?.credential?.publicKey.der != nil
        }
        #expect((1..<5000).contains(readableCount), "Some damage must be harmless, and some must not.")
    }

    @Test func deeplyNestedCBORIsRejected() {
        #expect(throws: Failure.self) { try CBOR(Array(repeating: 0x81, count: 100_000)) }
    }
}
