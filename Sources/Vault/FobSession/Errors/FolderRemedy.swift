import FobText

/// What the user can do about a folder that Fob cannot keep or sync a vault in.
package enum FolderRemedy: Remedy {
    case setFobHome
    case giveSyncedFolder
    case chooseSyncedFolder
    case checkSyncProgram
    case deleteFileOfGoneComputer

    package var advice: String {
        switch self {
        case .setFobHome: "Set FOB_HOME."
        case .giveSyncedFolder: "Give the folder that is synced."
        case .chooseSyncedFolder: "Choose a folder that your sync program syncs."
        case .checkSyncProgram: "If one is in use, check your sync program."
        case .deleteFileOfGoneComputer: "If that computer is gone, delete the file."
        }
    }
}
