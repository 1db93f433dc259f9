import FobText

/// What the user can do when an account on a security key cannot be stored or used.
package enum KeyOperationRemedy: Remedy {
    case enterCodesInARow
    case touchSooner
    case connectKey
    case useDifferentNames
    case storeInOnePlace
    case removeFromKey
    case clearPassword

    package var advice: String {
        switch self {
        case .enterCodesInARow: "Most sites catch up if you give them two codes in a row."
        case .touchSooner: "Try again, and touch it sooner."
        case .connectKey:
            "Plug one in, or put it on an NFC reader. If GnuPG is using it, run 'gpgconf --kill scdaemon'."
        case .useDifferentNames: "Give them different names."
        case .storeInOnePlace: "Store it in one place."
        case .removeFromKey: "Remove it from the key."
        case .clearPassword: "Clear it instead."
        }
    }
}
