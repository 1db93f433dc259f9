import FobText

/// Writes bytes as text, a fixed number of bits to a character.
package struct RadixCodec: Sendable {
    private let name: String
    private let symbols: [UInt8]
    private let values: [UInt8?]
    private var bits: Int { symbols.count.trailingZeroBitCount }

    static let base32 = RadixCodec(name: "base32 (A-Z and 2-7)", symbols: "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")
    package static let hex = RadixCodec(name: "hexadecimal (0-9 and a-f)", symbols: "0123456789abcdef")

    /// `symbols` are ASCII, a power of two of them. Reading ignores their case.
    package init(name: String, symbols: String) {
        self.name = name
        self.symbols = Array(symbols.utf8)
        var values = [UInt8?](repeating: nil, count: 128)
        for spelling in [symbols.uppercased(), symbols.lowercased()] {
            for (value, symbol) in spelling.utf8.enumerated() { values[Int(symbol)] = UInt8(value) }
        }
        self.values = values
    }

    /// Whether decoding skips this: a separator, padding, or an invisible mark or dash that was copied from a web page.
    package static func isFiller(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return scalar == "-" || scalar == "=" || scalar.isBlank }
        return scalar.isBlank || [.format, .dashPunctuation].contains(scalar.properties.generalCategory)
    }

    package func decode(_ text: some StringProtocol) throws(OTPError) -> Secret {
        var bytes = SecretBuilder()
        var pending = 0
        var pendingBits = 0
        // A loop over a concrete type is several times quicker than one over any `StringProtocol`.
        let scalars = Substring(text).unicodeScalars
        for (index, scalar) in scalars.enumerated() where !Self.isFiller(scalar) {
            guard scalar.isASCII, let value = values[Int(scalar.value)] else {
                // A character outside the alphabet is no part of the secret, so it can be shown.
                let isVisible = ("!"..."~").contains(scalar)
                let shown =
                    isVisible ? "'\(scalar)'" : "U+\(String(scalar.value, radix: 16, uppercase: true))"
                throw .invalidSecret("Character \(index + 1) (\(shown)) is not \(name).")
            }
            pending = (pending << bits | Int(value)) & 0xFFFF
            pendingBits += bits
            if pendingBits >= 8 {
                pendingBits -= 8
                bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
            }
        }
        return bytes.secret
    }

    package func encode(_ secret: Secret) -> String {
        secret.withUnsafeBytes { encode($0) }
    }

    package func encode(_ bytes: some Sequence<UInt8>) -> String {
        var text: [UInt8] = []
        var pending = 0
        var pendingBits = 0
        let mask = symbols.count - 1
        for byte in bytes {
            pending = (pending << 8 | Int(byte)) & 0xFFFF
            pendingBits += 8
            while pendingBits >= bits {
                pendingBits -= bits
                text.append(symbols[pending >> pendingBits & mask])
            }
        }
        if pendingBits > 0 { text.append(symbols[pending << (bits - pendingBits) & mask]) }
        return String(decoding: text, as: UTF8.self)
    }
}
