extension [UInt8] {
    /// Bytes from the system's secure generator, for identifiers and tokens. Keys come from `Secret.random`.
    package static func random(count: Int) -> [UInt8] { (0..<count).map { _ in .random(in: 0...255) } }
}

extension UInt8 {
    /// Two hexadecimal digits, in lowercase.
    package var hexDigits: String { String(self >> 4, radix: 16) + String(self & 0x0F, radix: 16) }
}
