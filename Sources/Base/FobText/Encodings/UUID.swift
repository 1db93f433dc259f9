/// A UUID of version 4 (RFC 9562), in lower case.
package func randomUUID() -> String {
    var bytes = [UInt8].random(count: 16)
    (bytes[6], bytes[8]) = (bytes[6] & 0x0F | 0x40, bytes[8] & 0x3F | 0x80)
    return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { bytes[$0].map(\.hexDigits).joined() }.joined(
        separator: "-")
}
