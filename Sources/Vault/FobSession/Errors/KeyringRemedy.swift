import FobText

/// What the user can do when the desktop keyring cannot be used.
package enum KeyringRemedy: Remedy {
    case checkKeyring

    package var advice: String {
        switch self {
        case .checkKeyring: "Check that one is running and unlocked."
        }
    }
}
