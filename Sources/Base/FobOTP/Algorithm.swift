/// The hash function behind a code. Raw values are the spellings of otpauth URIs.
@nonexhaustive
public enum Algorithm: String, Sendable {
    case sha1 = "SHA1"
    case sha256 = "SHA256"
    case sha512 = "SHA512"
    /// Used by mOTP alone.
    case md5 = "MD5"

    /// Reads the spellings in use: `SHA256`, `sha-256`, `HmacSHA256`, `HMAC-SHA-256`.
    package init(name: String) throws(OTPError) {
        guard let algorithm = Algorithm(rawValue: Self.bareName(name)) else { throw .unsupportedAlgorithm }
        self = algorithm
    }

    /// `SHA1` for `HMAC-SHA-1`, and for the `Algorithm.sha1` that Ente writes.
    static func bareName(_ name: String) -> String {
        let plain = name.uppercased().filter { !"-_ ".contains($0) }
        return ["HMAC", "ALGORITHM."].first(where: plain.hasPrefix).map { String(plain.dropFirst($0.count)) }
            ?? plain
    }
}
