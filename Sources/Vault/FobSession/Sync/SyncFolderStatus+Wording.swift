import FobLinux
import FobText
import FobVault

extension SyncFolderStatus {
    static let pauseMessage = Message(
        "Sync is paused: the passphrase was changed on another computer. Your changes are kept."
    ).suggesting(SyncRemedy.giveNewPassphrase)

    /// A computer in use publishes daily, so a longer silence suggests that the sync program has stopped.
    private static let inactivityLimit: UInt64 = 7 * 86_400

    /// What is wrong with the folder as a whole, and then with each file in it.
    package func problemMessages(in folder: SyncFolder) -> [Message] {
        var messages: [Message] = []
        if !holdsThisVault { messages.append(folder.absenceMessage) }
        if isPaused { messages.append(Self.pauseMessage) }
        if holdsThisVault, !isPaused, !hasAllChanges {
            messages.append(
                Message("The latest changes are not in the sync folder.").suggesting(
                    SyncRemedy.syncToSeeCause))
        }
        return messages + files.compactMap(\.problemMessage)
    }

    /// A warning if there are other computers, and none of them has synced for a long time.
    package func inactivityWarning(at now: UnixTime) -> Message? {
        guard let lastSeen = files.filter({ !$0.isThisDevice }).compactMap(\.lastSeen).max(),
            now > lastSeen.addingSaturating(Self.inactivityLimit)
        else { return nil }
        let time = TimeFormat.dateAndTime(lastSeen)
        return Message("No other computer has synced since \(time).").suggesting(
            FolderRemedy.checkSyncProgram)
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
    package var mayHoldUnmergedChanges: Bool {
        switch self {
        case .unreadable, .forked: true
        case .current, .conflictCopy, .savedCopy, .rolledBack, .foreign, .retired, .newer: false
        }
    }
}

extension SyncFolderStatus.File {
    /// The file's name, with the computer that wrote it if that is known.
    private var label: String {
        guard let lastSeen else { return vaultCopy.path.name }
        return "\(vaultCopy.path.name) (of \(deviceName), last seen \(TimeFormat.dateAndTime(lastSeen)))"
    }

    /// Deleting a file is advised only when the vault has all that the file holds.
    fileprivate var problemMessage: Message? {
        switch state {
        case .current, .savedCopy, .newer:
            nil
        case .conflictCopy where hasUnmergedChanges:
            Message("\(label) is a conflict copy with changes that are not merged yet.")
                .suggesting(SyncRemedy.syncBeforeDeletingCopy)
        case .conflictCopy:
            "\(label) is a conflict copy. It is merged too, and can be deleted."
        case .rolledBack:
            "\(label) is rolled back: it is older than a version that Fob saw before. Your vault lost nothing."
        case .unreadable(let problem):
            "\(problem.explanation(forFile: label)) Fob skipped it. Your sync program may still be copying it."
        case .foreign:
            "\(label) belongs to another vault, and is left out."
        case .retired where hasUnmergedChanges:
            Message("\(oldPassphraseText) It has something that this vault lacks.")
                .suggesting(SyncRemedy.importThenDeleteFile)
        case .retired:
            Message(oldPassphraseText).suggesting(FolderRemedy.deleteFileOfGoneComputer)
        case .forked:
            Message("\(label) has another passphrase: that computer and this one each changed it.")
                .suggesting(SyncRemedy.joinOnEitherComputer)
        }
    }

    private var oldPassphraseText: String {
        "\(label) has an old passphrase, and is left out until its computer is given the new one."
    }
}

extension SyncFolder {
    /// For a folder that this computer syncs through, and that has none of the vault's files.
    package var absenceMessage: Message {
        Message("\(path) is missing or has none of this vault's files.").suggesting(
            SyncRemedy.mountOrSetUpAgain)
    }

    /// For a folder that the user has named, and that holds no vault.
    ///
    /// - Parameter remedy: What to suggest, unless the path is wrong or a subfolder was probably meant.
    package func noVaultFailure(remedy: any Remedy) -> Failure {
        guard !path.isAbsent else {
            return Failure("\(path) does not exist.", remedy: CommonRemedy.checkPath)
        }
        let children = (try? path.children()) ?? []
        if let subfolder = children.prefix(1000).first(where: { SyncFolder($0).hasDeviceFiles }) {
            return Failure("\(path) holds no vault. Did you mean \(subfolder)?")
        }
        return Failure("\(path) holds no vault.", remedy: remedy)
    }
}
