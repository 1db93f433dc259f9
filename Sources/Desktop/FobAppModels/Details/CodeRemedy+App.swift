import FobAccounts

extension CodeRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        // A button beside the message does this.
        case .setParameters: ""
        case .askForShorterTime, .setClock, .checkCodeAndAccount, .checkOrEnrollAgain: advice
        }
    }
}
