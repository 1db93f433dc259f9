import FobKeyAccounts
import FobTerminal
import FobVault

extension KeyAccountRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .listKeys: "Run 'fob key info' to see the connected keys."
        case .listAccounts: "Run 'fob key list' to see them."
        case .supplyPassword: "Use a terminal, or give --password-file."
        case .enterOrRememberPassword: "Run 'fob key list', or 'fob key password remember'."
        case .chooseAccount: "Add a word, or use an ID or --device:"
        case .chooseKey: "Name one with --device or --reader:"
        case .advanceCounter(let id):
            "To skip them, run 'fob verify \(id.short) CODE' with a new code from the key."
        }
    }
}
