import CFobSodium
import FobTestSupport
import Synchronization

/// Stands in for libsodium's random source, so that keys, ids and nonces follow from a seed.
enum Randomness {
    private static let source = Mutex(SeededRandom(0))

    /// Call before anything else uses libsodium.
    static func install() {
        let implementation = UnsafeMutablePointer<randombytes_implementation>.allocate(capacity: 1)
        implementation.initialize(to: randombytes_implementation())
        implementation.pointee.random = { UInt32(truncatingIfNeeded: Randomness.next()) }
        implementation.pointee.buf = { start, count in
            let buffer = UnsafeMutableRawBufferPointer(start: start, count: count)
            for index in buffer.indices { buffer[index] = UInt8(truncatingIfNeeded: Randomness.next()) }
        }
        randombytes_set_implementation(implementation)
        // libsodium draws some random bytes when it starts, and they must not come from the first seed.
        _ = sodium_init()
    }

    /// The same text always gives the same bytes from here on.
    static func seed(with text: String) {
        source.withLock { $0 = SeededRandom(checksum(of: text.utf8)) }
    }

    /// Returns the FNV-1a hash, because Swift's own hashes differ from run to run.
    static func checksum(of bytes: some Sequence<UInt8>) -> Int {
        Int(bytes.reduce(UInt64(0xCBF2_9CE4_8422_2325)) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 } >> 1)
    }

    private static func next() -> UInt64 { source.withLock { $0.next() } }
}
