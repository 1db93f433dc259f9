import FobSession
import FobTerminal

extension UnlockRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .providePassphrase: "Use one, or set FOB_PASSPHRASE_FILE."
        case .putPassphraseOnFirstLine: "Put it on the first line of the file or input."
        case .changeShortPassphrase: "Run 'fob passwd' to change it."
        case .recoverSoon: "If you have forgotten it, run 'fob recover' soon."
        case .turnOnAgent: "Run 'fob config agent on'."
        case .turnOffKeyring: "To change that, run 'fob config keyring off'."
        case .runAgentInForeground: "Run 'fob agent' to see why."
        case .lockToSuspendKeyring: "Run 'fob lock' to stop that."
        case .changePassphraseToRevokeKeyringCopy: "Run 'fob passwd' to make that copy useless."
        }
    }
}
