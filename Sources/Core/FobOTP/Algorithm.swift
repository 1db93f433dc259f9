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
        let plain = name.uppercased().filter { !"-_ ".contains($0) }
        guard
            let algorithm = Algorithm(rawValue: plain.hasPrefix("HMAC") ? String(plain.dropFirst(4)) : plain)
        else { throw .unsupportedAlgorithm }
        self = algorithm
    }
}
