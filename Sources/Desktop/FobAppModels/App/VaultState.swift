import FobCodeList
import FobLinux
import FobSession
import FobVault

/// The vault as it was last read.
package struct VaultContents: Sendable {
    package var accountIndex = AccountIndex(Records())
    package var isSyncPaused = false
    package var version = Version()

    /// It differs whenever the vault has been written.
    package struct Version: Equatable, Sendable {
        var status: FileStatus?
    }
}

/// What one look at the vault and its keepers finds.
enum VaultState: Sendable {
    case new, locked
    /// The key is not the file's any more.
    case rekeyed
    /// There are no contents if they are as they were.
    case open(DataKey, VaultContents?, isKeyCached: Bool)

    /// What the shell knew before the look.
    struct Before {
        let key: DataKey?
        let status: FileStatus?
        /// Whether the agent or the keyring has held the key, and so says when to lock.
        let wasKeyCached: Bool
        let isFirst: Bool
    }

    init(through session: Session, after before: Before) throws {
        guard !session.store.isNew else {
            self = .new
            return
        }
        let (keyID, isKeyCached, device) = try (
            session.store.read(.header).header.keyID, session.keySource() != nil, session.device
        )
        let hasLocked = before.wasKeyCached && !isKeyCached && (device.usesAgent || device.usesKeyring)
        let vault: Vault
        if let key = before.key, key.id == keyID, !hasLocked {
            vault = Vault(store: session.store, key: key)
        } else if isKeyCached || before.isFirst && session.prompter == nil {
            vault = try session.unlock(asUse: before.isFirst)
        } else {
            self = before.key == nil || before.key?.id == keyID ? .locked : .rekeyed
            return
        }
        let status = session.store.path.status
        let contents =
            status == before.status
            ? nil
            : VaultContents(
                accountIndex: try AccountIndex(vault.accountRecords()),
                isSyncPaused: (try? session.checkNotPaused(vault)) == nil,
                version: VaultContents.Version(status: status))
        self = .open(vault.key, contents, isKeyCached: isKeyCached)
    }
}
