import FobLinux
import FobText
import FobVault

extension SyncFolderStatus {
    static let pause =
        "Sync is paused: the passphrase was changed on another computer. Your changes are kept. \(wayOutOfPause)"
    static let wayOutOfPause =
        "Run 'fob sync' with the new one. If that computer and its file are gone, or it was not you, run 'fob passwd'."

    /// A computer in use publishes daily, so a longer silence suggests that the sync program has stopped.
    private static let inactivityLimit: UInt64 = 7 * 86_400

    package static func absence(of folder: Path) -> String {
        "\(folder) is missing or has none of this vault's files. Mount it, or run 'fob sync setup' on it again."
    }

    /// What is wrong, a sentence or two each.
    package func problems(in folder: SyncFolder) -> [String] {
        let ofFiles: [String] = files.compactMap { file in
            let owner = file.lastSeen.map {
                ", of \(file.deviceName), last seen \(TimeFormat.localToTheMinute($0)),"
            }
            return file.trouble.map { "\(file.vaultCopy.path.name)\(owner ?? "") \($0)" }
        }
        guard holdsThisVault else {
            return [Self.absence(of: folder.path)] + (isPaused ? [Self.pause] : []) + ofFiles
        }
        guard !isPaused else { return [Self.pause] + ofFiles }
        let unpublished =
            "The latest changes are not in the sync folder. Run 'fob sync', which says what keeps them out."
        return (hasAllChanges ? [] : [unpublished]) + ofFiles
    }

    /// Says so if there are other computers, and none has been heard of for long.
    package func inactivityWarning(at now: UnixTime) -> String? {
        guard let last = files.filter({ !$0.isThisDevice }).compactMap(\.lastSeen).max(),
            now > last.addingSaturating(Self.inactivityLimit)
        else { return nil }
        return
            "No other computer has synced since \(TimeFormat.localToTheMinute(last)). If one is in use, check your sync program."
    }
}

extension SyncFolderStatus.State {
    /// A stable name for scripts.
    package var code: String {
        switch self {
        case .current: "ok"
        case .conflictCopy: "conflict-copy"
        case .savedCopy: "copy"
        case .rolledBack: "rolled-back"
        case .unreadable: "unreadable"
        case .foreign: "foreign"
        case .retired: "old-passphrase"
        case .newer: "new-passphrase"
        case .forked: "other-passphrase"
        }
    }

    /// Whether the file may hold changes that this device lacks.
    package var blocksMerging: Bool {
        if case .unreadable = self { true } else { self == .forked }
    }
}

extension SyncFolderStatus.File {
    /// Follows the file's name. Deleting a file is advised only when the vault has all that it holds.
    fileprivate var trouble: String? {
        switch state {
        case .current, .savedCopy, .newer: nil
        case .conflictCopy:
            hasUnmergedChanges
                ? "is a conflict copy with changes that are not merged yet. Keep it until 'fob sync' has merged it."
                : "is a conflict copy. It is merged too, and can be deleted."
        case .rolledBack: "is rolled back: older than one seen before. Nothing was undone."
        case .unreadable(let cause): "\(cause), and is left out. It may still be on its way."
        case .foreign: "belongs to another vault, and is left out."
        case .retired:
            "has an old passphrase, and is left out until its computer is given the new one. "
                + (hasUnmergedChanges
                    ? "It has something that this vault lacks: if that computer is gone, run 'fob import' on the file, then delete it."
                    : "If that computer is gone, delete the file.")
        case .forked:
            "has a passphrase that was set on another computer while this one's was. "
                + "If that was you, run 'fob sync join' on one of them with the other's."
        }
    }
}

extension SyncFolder {
    /// Why no vault was found here, and what to try.
    package func absence(otherwise advice: String) -> Failure {
        guard !path.isAbsent else { return Failure("\(path) does not exist. Check the path.") }
        let inner = (try? path.children())?.prefix(1000).first { SyncFolder($0).hasDeviceFiles }
        return Failure("\(path) holds no vault. \(inner.map { "Did you mean \($0)?" } ?? advice)")
    }
}
