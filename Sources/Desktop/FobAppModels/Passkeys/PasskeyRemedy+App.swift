import FobPasskeys

extension PasskeyRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .createVault: "Choose Create a Vault in the main menu."
        case .restoreReplaced: "You can restore it on the Trash page."
        case .useSecurityKey, .giveConsent, .chooseAccount, .addUnlockKey: advice
        }
    }
}
