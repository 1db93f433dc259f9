import FobKeyAccounts

extension KeyOperationRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .connectKey: "Plug one in, or put it on an NFC reader. If it is plugged in, plug it in again."
        case .clearPassword: "Choose Remove Password in the key's menu instead."
        case .enterCodesInARow, .touchSooner, .useDifferentNames, .storeInOnePlace, .removeFromKey: advice
        }
    }
}
