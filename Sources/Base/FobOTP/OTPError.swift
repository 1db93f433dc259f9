import FobText

/// Why a secret, a generator or a URI was refused. No error holds a secret, so all are safe to log.
@nonexhaustive
public enum OTPError: Error, Hashable, Sendable {
    /// The text does not start with a scheme of one-time codes.
    case notOTPAuth
    /// The URI is longer than 64 KiB.
    case uriTooLong
    /// The URI gives the named parameter twice, with different values.
    case conflictingParameter(String)
    /// The named parameter could change the codes, in a way that is not supported or not understood.
    case unsupportedParameter(String)
    /// The type is not TOTP, HOTP, Steam, mOTP or Yandex.
    case unsupportedType
    /// The hash function is unknown, or cannot be used with this kind of code.
    case unsupportedAlgorithm
    /// The secret is absent or empty.
    case missingSecret
    /// The secret cannot be used, for the reason that the given sentence states.
    case invalidSecret(String)
    /// The number of digits is not from 4 to 10.
    case invalidDigits
    /// The period is not a positive whole number of seconds.
    case invalidPeriod
    /// The counter is not a whole number that fits in 64 bits.
    case invalidCounter
    /// mOTP and Yandex need the PIN that the user chose at enrollment.
    case missingPIN
    /// The PIN is not 1 to 64 printable ASCII characters.
    case invalidPIN
    /// The system's OpenSSL refused to compute, as it does for MD5 in FIPS mode.
    case algorithmUnavailable(Algorithm)
}

extension OTPError: CustomStringConvertible {
    /// One line that names the cause and what the user can do.
    public var description: String { failure.description }

    /// A stable name for scripts.
    package var code: String { wording.code }

    /// The description without its advice.
    package var cause: String { wording.cause }

    /// The rest of the description.
    var advice: String { wording.remedy.advice }

    private var wording: (code: String, cause: String, remedy: OTPRemedy) {
        switch self {
        case .notOTPAuth:
            (
                "not-otpauth", "This is not an otpauth:// link.", .copyLinkOrSetupKey
            )
        case .uriTooLong:
            ("too-long", "The link is longer than 64 KiB.", .checkPastedText)
        case .conflictingParameter(let name):
            (
                "conflicting-parameter", "There are two different values for '\(name.prefix(40))'.",
                .checkItIsOneLink
            )
        case .unsupportedParameter(let name):
            (
                "unsupported-parameter",
                "'\(name.prefix(40))' could change the codes, and is not understood.", .removeParameter
            )
        case .unsupportedType:
            (
                "unsupported-type", "The type is not TOTP, HOTP, Steam, mOTP or Yandex.", .askForSetupKey
            )
        case .unsupportedAlgorithm:
            ("unsupported-algorithm", "The algorithm is not supported.", .useSupportedAlgorithm)
        case .missingSecret:
            (
                "missing-secret", "The secret is missing or too short.", .copyAgain
            )
        case .invalidSecret(let reason):
            ("invalid-secret", "The secret is not valid. \(reason)", .copySecretAgain)
        case .invalidDigits:
            ("invalid-digits", "The number of digits must be from 4 to 10.", .useUsualDigits)
        case .invalidPeriod:
            (
                "invalid-period", "The period must be a whole number of seconds, 1 or more.", .useUsualPeriod
            )
        case .invalidCounter:
            (
                "invalid-counter", "The counter must be a whole number from 0 to 2^64 - 1.",
                .useInitialCounter
            )
        case .missingPIN:
            (
                "missing-pin", "This type of account needs a PIN.", .givePIN
            )
        case .invalidPIN:
            (
                "invalid-pin", "The PIN must be 1 to 64 ASCII characters (in base32, inside a link).",
                .checkPIN
            )
        case .algorithmUnavailable(let algorithm):
            (
                "algorithm-unavailable", "This system's OpenSSL refused to compute \(algorithm.rawValue).",
                .checkOpenSSL
            )
        }
    }
}

extension OTPError: FailureConvertible {
    package var failure: Failure { Failure(Message(cause), remedy: wording.remedy) }
}
