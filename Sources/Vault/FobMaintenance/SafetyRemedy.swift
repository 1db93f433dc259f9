import FobLinux
import FobText

/// What the user can do about files that put the accounts at risk, or that a recovery left out.
package enum SafetyRemedy: Remedy {
    case deleteIfDamagedAgain
    case checkFolderOrDeleteBackup
    case checkBackupFolder(Path)
    case checkSyncProgram
    case recoverWithNewerCode(vaultFolder: Path)

    package var advice: String {
        switch self {
        case .deleteIfDamagedAgain: "If this shows again, delete the file."
        case .checkFolderOrDeleteBackup: "Check that its folder can be written, or delete it."
        case .checkBackupFolder(let folder): "Check that \(folder) can be written, and has room."
        case .checkSyncProgram: "Check that your sync program syncs that folder."
        case .recoverWithNewerCode(let folder):
            "If you find the newer recovery code, move \(folder) elsewhere and recover with that code."
        }
    }
}
