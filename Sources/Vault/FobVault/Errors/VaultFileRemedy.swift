import FobLinux
import FobText

/// What the user can do about the vault's files outside of Fob.
package enum VaultFileRemedy: Remedy {
    case mountDrive
    case deleteUnlessNeeded
    case moveBackupsAway(folder: Path)

    package var advice: String {
        switch self {
        case .mountDrive: "Mount its drive."
        case .deleteUnlessNeeded: "Delete it unless you need it."
        case .moveBackupsAway(let folder):
            "If you have neither, move \(folder) away to continue without what it holds."
        }
    }
}
