import FobText
import FobVault

/// What the user can do about a problem with an import or an export.
package enum TransferRemedy: Remedy, Equatable {
    case listFormats
    /// The user named a format that Fob does not have.
    case chooseFormat(among: [String])
    /// The user named a format that is not the file's.
    case detectFormat
    case givePassword
    case giveKeyFile
    /// A KeePass database holds a second database, which may have another password.
    case enterBothPasswords
    case decryptFirst
    /// Something that looks like a secret was not imported.
    case addManually
    case addBackupCodes
    /// The account was deleted for good, so an import does not bring it back.
    case addAgain
    case restoreFromTrash(RecordID)
    case turnOnBackupFlags
    case exportAsCredentialExchange
    case saveBackup

    package var advice: String {
        switch self {
        case .listFormats, .chooseFormat, .detectFormat, .enterBothPasswords, .restoreFromTrash: ""
        case .givePassword: "Give its password."
        case .giveKeyFile: "If it has a key file, give that too."
        case .decryptFirst: "Decrypt it first."
        case .addManually: "If it is a setup key, add the account yourself."
        case .addBackupCodes: "If it has backup codes, add them to their accounts yourself."
        case .addAgain: "You can add it again yourself."
        case .turnOnBackupFlags: "If the site refuses the passkey, turn its backup flags on."
        case .exportAsCredentialExchange: "Only the Credential Exchange format holds passkeys."
        case .saveBackup: "A backup of the vault includes it."
        }
    }
}
