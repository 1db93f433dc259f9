import FobText
import FobVault

/// What the user can do when a security key, or an account on one, is not found or cannot be read.
package enum KeyAccountRemedy: Remedy, Equatable {
    case listKeys
    case listAccounts
    /// A command has nobody to ask for the key's password.
    case supplyPassword
    /// A list never asks for a key's password.
    case enterOrRememberPassword
    /// The failure's details list the accounts.
    case chooseAccount
    /// The failure's details list the keys.
    case chooseKey
    /// A restored account's counter may be behind that of its copy on a key.
    case advanceCounter(RecordID)

    package var advice: String {
        switch self {
        case .listKeys, .listAccounts, .supplyPassword: ""
        case .enterOrRememberPassword: "Enter it, or have the vault remember it."
        case .chooseAccount: "Be more exact."
        case .chooseKey: "Choose one of them."
        case .advanceCounter: "In that case, advance its counter first."
        }
    }
}
