import FobText

/// What the user can do about an ``OTPError``.
package enum OTPRemedy: Remedy {
    case copyLinkOrSetupKey
    case checkPastedText
    case checkItIsOneLink
    case removeParameter
    case askForSetupKey
    case useSupportedAlgorithm
    case copyAgain
    case copySecretAgain
    case useUsualDigits
    case useUsualPeriod
    case useInitialCounter
    case givePIN
    case checkPIN
    case checkOpenSSL

    package var advice: String {
        switch self {
        case .copyLinkOrSetupKey: "Copy the link behind the site's QR code, or use its setup key."
        case .checkPastedText: "Check that nothing else was pasted with it."
        case .checkItIsOneLink: "Check that it is one link, not two."
        case .removeParameter: "If it does not, remove it."
        case .askForSetupKey: "Ask the site for a QR code or setup key for an authenticator app."
        case .useSupportedAlgorithm: "Use SHA1, SHA256 or SHA512."
        case .copyAgain: "Copy the whole link or setup key again."
        case .copySecretAgain: "Copy it from the site again."
        case .useUsualDigits: "Most sites use 6."
        case .useUsualPeriod: "Most sites use 30."
        case .useInitialCounter: "A new account starts at 0."
        case .givePIN: "Give the one that you chose when you enrolled."
        case .checkPIN: "Check it and try again."
        case .checkOpenSSL: "Check its configuration (FIPS mode)."
        }
    }
}
