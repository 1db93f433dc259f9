import FobCodeList
import FobLinux
import FobSession
import FobVault

/// The vault as it was last read.
package struct VaultContents: Sendable {
    package var accountIndex = AccountIndex(Records())
    package var isSyncPaused = false
    package var version = Version()

    /// A value that changes whenever the vault is written.
    package struct Version: Equatable, Sendable {
        var fileStatus: FileStatus?
    }
}

/// The result of reading the vault's header and asking the agent and the keyring for its key.
enum VaultState: Sendable {
    case new
    case locked(VerificationMethods)
    /// The vault is now encrypted under another key than the one that the app holds.
    case rekeyed
    /// The contents are `nil` if they have not changed since the previous read.
    case open(DataKey, VaultContents?, isKeyCached: Bool)

    /// What the controller knew before this read.
    struct Previous {
        let key: DataKey?
        let fileStatus: FileStatus?
        /// Whether the agent or the keyring held the key.
        let wasKeyCached: Bool
        let isFirstRead: Bool
    }

    init(readingFrom session: Session, previous: Previous) throws {
        guard !session.store.isNew else {
            self = .new
            return
        }
        let keyID = try session.store.read(.header).header.keyID
        let isKeyCached = try session.keySource() != nil
        let device = session.device
        // The key also leaves the cache when the user turns caching off, and that is not a lock.
        let isCachingOn = device.usesAgent || device.usesKeyring
        let wasLockedElsewhere = previous.wasKeyCached && !isKeyCached && isCachingOn
        // A passphrase file unlocks only at launch. Otherwise the app could never stay locked.
        let unlocksAtLaunch = previous.isFirstRead && (isKeyCached || session.prompter == nil)

        let vault: Vault
        if let key = previous.key, key.id == keyID, !wasLockedElsewhere {
            vault = Vault(store: session.store, key: key)
        } else if unlocksAtLaunch {
            vault = try session.unlock()
        } else if isKeyCached, try !session.isLocked() {
            // That check has unlocked without asking. The job or command that cached the key asks the questions,
            // such as for a passphrase that was set on another computer.
            vault = try session.unlock()
        } else {
            let hasKeyChanged = previous.key != nil && previous.key?.id != keyID
            self = hasKeyChanged ? .rekeyed : .locked(session.verificationMethods())
            return
        }

        let fileStatus = session.store.path.status
        var contents: VaultContents?
        if fileStatus != previous.fileStatus {
            contents = VaultContents(
                accountIndex: try AccountIndex(reading: vault),
                isSyncPaused: (try? session.checkNotPaused(vault)) == nil,
                version: VaultContents.Version(fileStatus: fileStatus))
        }
        self = .open(vault.key, contents, isKeyCached: isKeyCached)
    }
}
