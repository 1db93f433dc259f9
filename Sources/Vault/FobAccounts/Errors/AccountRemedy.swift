import FobText
import FobVault

/// What the user can do when a query finds no single account, or an account was not added as expected.
package enum AccountRemedy: Remedy, Equatable {
    case listAccounts
    case listPasskeys
    case listTags
    case listTrash
    case narrowQuery
    case restoreOrNarrowQuery(RecordID)
    case moveToTrash
    case edit(RecordID)
    case rename(RecordID)

    package var advice: String {
        switch self {
        case .listAccounts, .listPasskeys, .listTags, .listTrash, .moveToTrash: ""
        case .narrowQuery: "Be more exact."
        case .restoreOrNarrowQuery: "Restore it in Fob, or be more exact."
        case .edit: "Edit the account to change them."
        case .rename: "You can rename the new one."
        }
    }
}
