extension Generator {
    /// The length of the key in a Yandex secret. A typed secret continues with an account number and a checksum.
    static let yandexKeySize = 16

    /// The code at `time`, in Unix seconds. For HOTP, the code of the counter, whatever the time.
    public func code(at time: UInt64) throws(OTPError) -> String {
        try code(forStep: step(at: time))
    }

    /// The code of a time step or, for HOTP, of a counter value.
    public func code(forStep step: UInt64) throws(OTPError) -> String {
        switch kind {
        case .totp, .hotp:
            let value = try truncatedHMAC(key: secret, step: step, byteCount: 4)
            return Self.decimalCode(of: value, digits: digits)
        case .steam:
            let value = try truncatedHMAC(key: secret, step: step, byteCount: 4)
            return Self.steamCode(of: value)
        case .yandex:
            let value = try truncatedHMAC(key: yandexKey(), step: step, byteCount: 8)
            return String(
                Self.symbols(of: value, digits: digits, in: "abcdefghijklmnopqrstuvwxyz").reversed())
        case .motp:
            var message = SecretBuilder()
            message.append(String(step) + secret.revealHex())
            if let pin { message.append(pin) }
            return try OpenSSL.digest(algorithm, of: message.secret)[0..<digits / 2].revealHex()
        }
    }

    /// Dynamic truncation (RFC 4226, section 5.3) of a hash of 20 bytes or more.
    package static func truncate(_ hash: UnsafeRawBufferPointer, byteCount: Int = 4) -> UInt64 {
        let offset = Int(hash[hash.count - 1] & 0x0F)
        let value = hash[offset..<offset + byteCount].reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
        return value & ~(1 << (8 * byteCount - 1))
    }

    package static func decimalCode(of value: UInt64, digits: Int) -> String {
        String(symbols(of: value, digits: digits, in: "0123456789").reversed())
    }

    package static func steamCode(of value: UInt64) -> String {
        String(symbols(of: value, digits: 5, in: "23456789BCDFGHJKMNPQRTVWXY"))
    }

    private func truncatedHMAC(key: Secret, step: UInt64, byteCount: Int) throws(OTPError) -> UInt64 {
        try OpenSSL.hmac(algorithm, key: key, message: withUnsafeBytes(of: step.bigEndian) { Array($0) })
            .withUnsafeBytes { Self.truncate($0, byteCount: byteCount) }
    }

    /// The lowest `digits` digits of `value`, least significant first.
    private static func symbols(of value: UInt64, digits: Int, in alphabet: String) -> [Character] {
        let alphabet = Array(alphabet.utf8)
        var rest = value
        return (0..<digits).map { _ in
            defer { rest /= UInt64(alphabet.count) }
            return Character(Unicode.Scalar(alphabet[Int(rest % UInt64(alphabet.count))]))
        }
    }

    private func yandexKey() throws(OTPError) -> Secret {
        var message = SecretBuilder()
        if let pin { message.append(pin) }
        message.append(secret[0..<Self.yandexKeySize])
        let key = try OpenSSL.digest(.sha256, of: message.secret)
        // Yandex's algorithm drops a leading zero byte of the key.
        let startsWithZero = key.withUnsafeBytes { $0.first == 0 }
        return startsWithZero ? key[1..<key.count] : key
    }
}
