import FobTerminal
import FobText
import FobTransfer
import FobVault

extension TransferRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .listFormats: "Run 'fob help import' to see the formats."
        case .chooseFormat(let names): "--format must be \(names.formattedAsList(.or)). It is rarely needed."
        case .detectFormat: "Leave --format out."
        case .givePassword: "Give its password with --password-file."
        case .giveKeyFile: "If it has a key file, give that with --key-file."
        case .enterBothPasswords:
            "If the two databases have different passwords, leave --password-file out to be asked for both."
        case .decryptFirst: "Decrypt it, and pipe the result into 'fob import -'."
        case .addManually: "If it is a setup key, add the account with 'fob add'."
        case .addBackupCodes: "If it has backup codes, add them with 'fob backup-codes add'."
        case .addAgain: "'fob add' can add it again."
        case .restoreFromTrash(let id): "'fob restore \(id.short)' brings it back."
        case .turnOnBackupFlags: "If the site refuses it, run 'fob passkey edit SITE --backup-flags on'."
        case .exportAsCredentialExchange: "Only --format cxf (Credential Exchange) holds passkeys."
        case .saveBackup: "'fob backups save' includes it."
        }
    }
}
