import FobPasskeys
import FobTerminal
import FobVault

// Enrolling only creates a passkey, so the remedies for signing in and unlocking keep their general wording.

extension PasskeyRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .useSecurityKey: "Add --key."
        case .createVault: "Run 'fob init' to create one."
        case .restoreReplaced(let id): "To bring it back: fob restore \(id.short)"
        case .giveConsent, .chooseAccount, .addUnlockKey: advice
        }
    }
}

extension SecurityKeyRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .setPIN: "Run 'fob passkey pin'."
        case .changePIN: "Run 'fob passkey pin' to change it."
        case .supplyPIN: "Use a terminal, or give --pin-file."
        case .supplyNewPIN, .chooseAccount: advice
        }
    }
}
