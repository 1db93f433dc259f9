import FobOTP

/// A UUID of version 4 (RFC 9562), in lower case.
package func randomUUID() -> String {
    var bytes = Secret.random(byteCount: 16).revealBytes()
    (bytes[6], bytes[8]) = (bytes[6] & 0x0F | 0x40, bytes[8] & 0x3F | 0x80)
    return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { Alphabet.hex.encode(bytes[$0]) }.joined(
        separator: "-")
}
