import FobVault

extension RecordRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .addFewerAccounts: "Add fewer, or move some to the trash and erase them there."
        case .purgeAndAddAgain: "To start again, move the account to the trash, erase it there, and add it."
        case .purgeAccounts: "First move some accounts to the trash, and erase them there."
        case .purgePasskeys: "First move some to the trash, and erase them there."
        default: advice
        }
    }
}
