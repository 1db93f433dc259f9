import FobText
import FobVault

/// What the user can do when a passkey was not created or used, or has replaced another.
package enum PasskeyRemedy: Remedy {
    case useSecurityKey
    case createVault
    case giveConsent
    /// The failure's details list the accounts.
    case chooseAccount
    case restoreReplaced(RecordID)
    case addUnlockKey

    package var advice: String {
        switch self {
        case .useSecurityKey, .giveConsent, .addUnlockKey: ""
        case .createVault: "Open Fob to create one."
        case .chooseAccount: "Choose one of them."
        case .restoreReplaced: "You can restore it from there."
        }
    }
}
