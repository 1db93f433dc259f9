import FobKeyAccounts

extension KeyAccountRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .supplyPassword, .enterOrRememberPassword: "Unlock the key on the Security Keys page."
        case .advanceCounter:
            "To skip them, choose The Site Rejects My Code, and enter a new code from the key."
        case .listKeys, .listAccounts, .chooseAccount, .chooseKey: advice
        }
    }
}
