import FobText

/// What the user can do when the vault will not unlock, or will not stay unlocked.
package enum UnlockRemedy: Remedy, Equatable {
    case providePassphrase
    case putPassphraseOnFirstLine
    case changeShortPassphrase
    case recoverSoon
    case turnOnAgent
    case turnOffKeyring
    case runAgentInForeground
    case lockToSuspendKeyring
    case changePassphraseToRevokeKeyringCopy

    package var advice: String {
        switch self {
        case .providePassphrase: "Unlock Fob first, or set FOB_PASSPHRASE_FILE."
        case .putPassphraseOnFirstLine, .changeShortPassphrase, .runAgentInForeground: ""
        case .recoverSoon: "If you have forgotten it, use your recovery code in Fob soon."
        case .turnOnAgent: "Turn on the agent in Fob's settings."
        case .turnOffKeyring: "Turn off the keyring in Fob's settings."
        case .lockToSuspendKeyring: "Locking Fob stops that."
        case .changePassphraseToRevokeKeyringCopy: "Changing the passphrase makes that copy useless."
        }
    }
}
