import FobSupport
import FobVault

extension SyncSurvey {
    static let pause =
        "Sync is paused: the passphrase was changed on another computer. Your changes are kept; run 'fob sync' with the new one."

    static func absence(of folder: Path) -> String {
        "\(folder) is missing or has none of this vault's files. Mount it, or run 'fob sync setup' on it again."
    }

    /// What is wrong, a sentence or two each.
    package func troubles(in folder: SyncFolder) -> [String] {
        (holdsThisVault ? [] : [Self.absence(of: folder.path)]) + (isPaused ? [Self.pause] : [])
            + files.compactMap { file in
                let owner = file.lastSeen.map {
                    ", of \(file.deviceName), last seen \(TimeText.toTheMinute($0)),"
                }
                return file.state.trouble.map { "\(file.member.path.name)\(owner ?? "") \($0)" }
            }
    }
}

extension SyncSurvey.State {
    /// A stable name for scripts.
    package var code: String {
        switch self {
        case .current: "ok"
        case .copy: "conflict-copy"
        case .rolledBack: "rolled-back"
        case .unreadable: "unreadable"
        case .foreign: "foreign"
        case .retired: "old-passphrase"
        case .newer: "new-passphrase"
        case .forked: "other-passphrase"
        }
    }

    /// Whether the file may hold changes that this device lacks.
    package var holdsBack: Bool {
        if case .unreadable = self { true } else { self == .forked }
    }

    /// Follows the file's name.
    fileprivate var trouble: String? {
        switch self {
        case .current, .newer: nil
        case .copy: "is a conflict copy. It is merged too, and can be deleted."
        case .rolledBack: "is rolled back: older than one seen before. Nothing was undone."
        case .unreadable(let cause): "\(cause), and is left out. It may still be on its way."
        case .foreign: "belongs to another vault, and is left out."
        case .retired:
            "has an old passphrase, and is left out until its computer is given the new one. "
                + "If that computer is gone, delete the file. 'fob import' on it first adds any account that only it has."
        case .forked:
            "has a passphrase that was set on another computer while this one's was. "
                + "If that was you, run 'fob sync join' on one of them with the other's."
        }
    }
}

extension SyncFolder {
    /// Why no vault was found here, and what to try.
    func absence(otherwise advice: String) -> Failure {
        guard !path.isAbsent else { return Failure("\(path) does not exist. Check the path.") }
        let inner = (try? path.children())?.prefix(1000).first { SyncFolder($0).hasDeviceFiles }
        return Failure("\(path) holds no vault. \(inner.map { "Did you mean \($0)?" } ?? advice)")
    }
}
