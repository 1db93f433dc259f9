import FobTerminal
import FobVault

extension VaultRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .createOrRecoverVault:
            "Run 'fob init' to create one, or 'fob sync join DIR' or 'fob recover --from DIR' to get yours back."
        case .restoreBackup(let name): "Run 'fob backups restore \(name)' to use the newest good backup."
        case .restoreSavedCopy: "If you saved a backup, run 'fob backups restore FILE'."
        case .removeLinkAndRestore(let name):
            "If the file is gone for good, remove the link and run 'fob backups restore \(name ?? "FILE")'."
        case .restoreWithNewerPassphrase(let name):
            "Run 'fob backups restore \(name)' with the newer passphrase, or run 'fob recover'."
        case .restoreWithOtherPassphrase(let name): "Run 'fob backups restore \(name)' with that passphrase."
        case .tryAnotherBackup: "Try another backup. Run 'fob backups' to see them."
        case .changePassphrase: "Run 'fob passwd' to change its passphrase."
        case .useRecoveryCode: "If you have forgotten it, run 'fob recover'."
        case .useNewerRecoveryCode:
            "Use the newer code or 'fob backups restore', or set FOB_HOME to an empty folder."
        case .importMovedVault: "Then run 'fob import' on its vault.fob."
        case .issueRecoveryCode: "Run 'fob slots add' to get a new one."
        }
    }
}
