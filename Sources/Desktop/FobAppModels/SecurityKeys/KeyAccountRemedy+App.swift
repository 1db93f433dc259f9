import FobKeyAccounts

extension KeyAccountRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .supplyPassword, .enterOrRememberPassword: "Unlock the key on the Security Keys page."
        case .listKeys, .listAccounts, .chooseAccount, .chooseKey: advice
        }
    }
}
