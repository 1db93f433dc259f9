import FobPasskeys
import FobTerminal
import FobVault

extension PasskeyRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .useSecurityKey: "Add --key."
        case .createVault: "Run 'fob init' to create one."
        case .giveConsent: "Add --yes to give it, or --gui."
        case .chooseAccount: "Name one with --account:"
        case .restoreReplaced(let id): "To bring it back: fob restore \(id.short)"
        case .addUnlockKey: "Run 'fob slots add key'."
        }
    }
}

extension SecurityKeyRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .setPIN: "Run 'fob passkey pin'."
        case .changePIN: "Run 'fob passkey pin' to change it."
        case .supplyPIN: "Use a terminal, or give --pin-file."
        case .supplyNewPIN: "Give --new-pin-file."
        case .chooseAccount: "Name one with --account:"
        }
    }
}

extension KeyUnlockRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        self == .removeUnlockMethod
            ? "Remove the key as an unlock method first, with 'fob slots rm'." : advice
    }
}
