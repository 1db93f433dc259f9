/// The hash function behind a code. Raw values are the spellings of otpauth URIs.
@nonexhaustive
public enum Algorithm: String, Sendable {
    /// SHA-1, which nearly every service uses.
    case sha1 = "SHA1"
    /// SHA-256.
    case sha256 = "SHA256"
    /// SHA-512.
    case sha512 = "SHA512"
    /// MD5, which only mOTP uses.
    case md5 = "MD5"

    /// Reads the spellings in use: `SHA256`, `sha-256`, `HmacSHA256`, `HMAC-SHA-256`.
    package init(name: String) throws(OTPError) {
        guard let algorithm = Algorithm(rawValue: Self.bareName(name)) else { throw .unsupportedAlgorithm }
        self = algorithm
    }

    /// The name without prefix or punctuation: `SHA1` for `HMAC-SHA-1`, and for Ente's `Algorithm.sha1`.
    static func bareName(_ name: String) -> String {
        let plain = name.uppercased().filter { !"-_ ".contains($0) }
        guard let prefix = ["HMAC", "ALGORITHM."].first(where: plain.hasPrefix) else { return plain }
        return String(plain.dropFirst(prefix.count))
    }
}
