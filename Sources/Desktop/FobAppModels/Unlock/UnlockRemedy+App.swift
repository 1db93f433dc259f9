import FobSession

extension UnlockRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .providePassphrase: "Unlock Fob first."
        case .changeShortPassphrase: "You can change it in Preferences."
        case .recoverSoon: "If you have forgotten it, lock Fob soon and choose Use the Recovery Code."
        case .turnOnAgent: "Turn on Share Unlock with Command Line in Preferences."
        case .turnOffKeyring: "You can turn off Unlock with Keyring in Preferences."
        case .changePassphraseToRevokeKeyringCopy:
            "Changing the passphrase in Preferences makes that copy useless."
        case .putPassphraseOnFirstLine, .runAgentInForeground, .lockToSuspendKeyring: advice
        }
    }
}
