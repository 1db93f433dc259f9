import FobAccounts
import FobTerminal

extension CodeRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .setClock: "Run 'timedatectl set-ntp true' to set it."
        case .setParameters: "Set those with 'fob edit'."
        case .askForShorterTime, .checkCodeAndAccount, .checkOrEnrollAgain: advice
        }
    }
}
