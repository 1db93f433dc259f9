import FobAccounts

extension AccountRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .restoreOrNarrowQuery: "Restore it on the Trash page, or be more exact."
        case .edit: "Choose Edit in the account's menu to change them."
        case .rename: "Choose Edit in the new one's menu to rename it."
        case .listAccounts, .listPasskeys, .listTags, .listTrash, .narrowQuery, .moveToTrash: advice
        }
    }
}
