import FobOTP
import FobVault

/// A SplitMix64 generator with a fixed seed, so that a failing property test can be repeated.
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(_ seed: Int) { state = UInt64(seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }

    package mutating func number(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }

    package mutating func pick<Item>(_ items: [Item]) -> Item { items[number(0...items.count - 1)] }

    package mutating func bytes(_ count: ClosedRange<Int>) -> [UInt8] {
        (0..<number(count)).map { _ in UInt8(number(0...255)) }
    }

    /// Text made of pieces that parsers often get wrong.
    package mutating func awkwardText() -> String {
        let pieces = [
            "a", "Steam", " ", ":", "+", "%", "%41", "&", "&amp;", "?", "#", "/", "=", "é", "e\u{301}",
            "\u{301}", "日本",
            "🙂", "\n", "\u{1B}", "\u{202E}", "null", "\"", "\\", "<b>", ",",
        ]
        return (0..<number(0...4)).map { _ in pick(pieces) }.joined()
    }

    package mutating func generator() throws -> Generator {
        let secret = Secret(bytes(16...70))
        let pin = Secret(String(number(1000...999_999)).utf8)
        let algorithm = pick([Algorithm.sha1, .sha1, .sha256, .sha512])
        let digits = pick([4, 5, 6, 6, 6, 7, 8, 9, 10])
        return switch number(0...7) {
        case 0: try .steam(secret: secret)
        case 1: try .motp(secret: secret, pin: pin)
        case 2: try .yandex(secret: secret, pin: pin)
        case 3, 4:
            try .hotp(secret: secret, algorithm: algorithm, digits: digits, counter: next() >> number(1...63))
        default:
            try .totp(
                secret: secret, algorithm: algorithm, digits: digits, period: pick([1, 30, 30, 60, 86_400]))
        }
    }

    package mutating func accountDetails() throws -> AccountDetails {
        try AccountDetails(issuer: awkwardText(), name: awkwardText(), generator: generator())
    }
}
