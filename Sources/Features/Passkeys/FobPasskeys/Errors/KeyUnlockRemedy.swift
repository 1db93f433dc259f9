import FobText

/// What the user can do when a security key cannot unlock the vault.
package enum KeyUnlockRemedy: Remedy {
    case useAnotherKey
    case usePassphrase
    case useAnotherKeyOrPassphrase
    case removeUnlockMethod

    package var advice: String {
        switch self {
        case .useAnotherKey: "Use another key."
        case .usePassphrase: "Use the passphrase."
        case .useAnotherKeyOrPassphrase: "Use another, or the passphrase."
        case .removeUnlockMethod: "Remove the key as an unlock method first."
        }
    }
}
