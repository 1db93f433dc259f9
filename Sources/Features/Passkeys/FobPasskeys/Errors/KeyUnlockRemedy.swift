import FobText

/// What the user can do when a security key cannot unlock the vault.
package enum KeyUnlockRemedy: Remedy {
    case useAnotherKey
    case usePassphrase
    case useAnotherKeyOrPassphrase

    package var advice: String {
        switch self {
        case .useAnotherKey: "Use another key."
        case .usePassphrase: "Use the passphrase."
        case .useAnotherKeyOrPassphrase: "Use another, or the passphrase."
        }
    }
}
