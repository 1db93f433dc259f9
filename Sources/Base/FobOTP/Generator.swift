import FobText

/// A secret and the parameters that turn it into one-time codes. Every value of this type is valid.
///
/// ```swift
/// let generator = try Generator.totp(secret: Secret(base32: "JBSW Y3DP EHPK 3PXP"))
/// let code = try generator.code(at: 1_700_000_000)
/// ```
public struct Generator: Hashable, Sendable {
    /// The method of making codes.
    @nonexhaustive
    public enum Kind: String, Sendable {
        /// Time-based codes (RFC 6238).
        case totp
        /// Counter-based codes (RFC 4226).
        case hotp
        /// Steam Guard codes.
        case steam
        /// Mobile-OTP codes.
        case motp
        /// Yandex Key codes.
        case yandex
    }

    /// What moves a generator from one code to the next.
    public enum Factor: Hashable, Sendable {
        /// A new code every `period` seconds.
        case timer(period: UInt64)
        /// The counter that the next code uses.
        case counter(UInt64)
    }

    /// The method of making codes.
    public let kind: Kind
    /// The key that is shared with the service.
    public let secret: Secret
    /// The hash function.
    public let algorithm: Algorithm
    /// The number of characters in a code.
    public let digits: Int
    /// The period or the counter.
    public let factor: Factor
    /// The PIN that mOTP and Yandex mix into each code.
    public let pin: Secret?

    /// Time-based codes (RFC 6238) of 4 to 10 digits, each lasting `period` seconds.
    public static func totp(
        secret: Secret, algorithm: Algorithm = .sha1, digits: Int = 6, period: UInt64 = 30
    ) throws(OTPError) -> Generator {
        guard period > 0 else { throw .invalidPeriod }
        return try Generator(.totp, secret, algorithm, digits, .timer(period: period))
    }

    /// Counter-based codes (RFC 4226) of 4 to 10 digits.
    public static func hotp(
        secret: Secret, algorithm: Algorithm = .sha1, digits: Int = 6, counter: UInt64 = 0
    ) throws(OTPError) -> Generator {
        try Generator(.hotp, secret, algorithm, digits, .counter(counter))
    }

    /// Steam Guard codes: five letters and digits every 30 seconds.
    public static func steam(secret: Secret) throws(OTPError) -> Generator {
        try Generator(.steam, secret, .sha1, 5, .timer(period: 30))
    }

    /// Mobile-OTP codes: six hexadecimal digits every 10 seconds.
    public static func motp(secret: Secret, pin: Secret) throws(OTPError) -> Generator {
        try Generator(.motp, secret, .md5, 6, .timer(period: 10), pin: pin)
    }

    /// Yandex Key codes: eight letters every 30 seconds.
    public static func yandex(secret: Secret, pin: Secret) throws(OTPError) -> Generator {
        try Generator(.yandex, secret, .sha256, 8, .timer(period: 30), pin: pin)
    }

    private init(
        _ kind: Kind, _ secret: Secret, _ algorithm: Algorithm, _ digits: Int, _ factor: Factor,
        pin: Secret? = nil
    ) throws(OTPError) {
        guard !secret.isEmpty else { throw .missingSecret }
        guard secret.count <= 1024 else { throw .invalidSecret("It is longer than 1,024 bytes.") }
        guard kind != .yandex || secret.count >= Self.yandexKeySize else {
            throw .invalidSecret("A Yandex secret has at least 26 characters.")
        }
        // RFC 4226 truncation reads up to byte 19, which MD5 does not have.
        guard algorithm != .md5 || kind == .motp else { throw .unsupportedAlgorithm }
        guard (4...10).contains(digits) else { throw .invalidDigits }
        if let pin {
            guard !pin.isEmpty else { throw .missingPIN }
            let isPrintable = pin.withUnsafeBytes { $0.allSatisfy { (0x20...0x7E).contains($0) } }
            guard isPrintable, pin.count <= 64 else { throw .invalidPIN }
        }
        self.kind = kind
        self.secret = secret
        self.algorithm = algorithm
        self.digits = digits
        self.factor = factor
        self.pin = pin
    }

    /// The seconds that a code lasts, or `nil` for HOTP.
    public var period: UInt64? {
        if case .timer(let period) = factor { period } else { nil }
    }

    /// The counter that the next code uses, or `nil` unless this is HOTP.
    public var counter: UInt64? {
        if case .counter(let counter) = factor { counter } else { nil }
    }

    /// The generator for the code after this one. For HOTP its counter is one higher, and other kinds are unchanged.
    ///
    /// A counter of `UInt64.max` stays there, rather than wrapping around to codes that were already used.
    public func successor() -> Generator {
        guard let counter else { return self }
        return settingCounter(to: counter.addingSaturating(1))
    }

    /// An HOTP generator with another counter. Other kinds are unchanged.
    package func settingCounter(to counter: UInt64) -> Generator {
        guard kind == .hotp else { return self }
        return Generator(copying: self, factor: .counter(counter))
    }

    private init(copying other: Generator, factor: Factor) {
        kind = other.kind
        secret = other.secret
        algorithm = other.algorithm
        digits = other.digits
        self.factor = factor
        pin = other.pin
    }

    /// The time step that contains `time`, in Unix seconds. For HOTP, the counter.
    public func step(at time: UInt64) -> UInt64 {
        switch factor {
        case .timer(let period): time / period
        case .counter(let counter): counter
        }
    }

    /// The Unix time at which the code of `time` is replaced by the next, or `nil` for HOTP.
    public func expiry(at time: UInt64) -> UInt64? {
        period.map { (time - time % $0).addingSaturating($0) }
    }
}
