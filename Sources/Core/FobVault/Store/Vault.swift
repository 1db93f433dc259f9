import FobOTP
import FobSupport

/// An unlocked vault. It holds only the key: every call reads the file as it is then.
package struct Vault: Sendable {
    /// Picks the records worth decoding, by id and folded search key.
    package typealias Filter = (RecordID, _ searchKey: Secret) -> Bool

    package let store: VaultStore
    package let key: DataKey

    package init(store: VaultStore, key: DataKey) {
        self.store = store
        self.key = key
    }

    /// The accounts section alone, which is quick and outlasts damage to the rest.
    package func accountRecords(where isWanted: Filter? = nil) throws -> Records {
        try open(store.read(.accounts), where: isWanted)
    }

    /// The accounts section without its accounts, which is quicker still.
    package func settingsRecords() throws -> Records { try accountRecords { _, _ in false } }

    /// Every record, with the whole file checked.
    package func records(where isWanted: Filter? = nil) throws -> Records {
        try open(store.read(.whole), where: isWanted)
    }

    /// Changes the records under the lock. When this returns, the change is on disk.
    package func update<Result>(_ change: (inout Records) throws -> Result) throws -> Result {
        try withRecords { before, keys in
            var records = caughtUp(before)
            let result = try change(&records)
            guard records != before else { return result }
            // Backups go first: if this is cut short, the records are still there to be purged again.
            if records.tombstones != before.tombstones {
                try store.backups.reseal(with: keys, following: records)
                warnOfUnreachableFiles(that: "may still hold what was purged")
            }
            try store.commit(records, with: keys, backingUp: records.substance != before.substance)
            return result
        }
    }

    /// Sets the passphrase, and with it a new data key.
    package func changingPassphrase(to passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase) { _ in }
    }

    /// Merges the files that `code` has opened, retires their keys, and sets the passphrase.
    ///
    /// A former holder of the vault can make a file that the code opens. So where the files disagree on the
    /// key, the code is the only slot that is kept.
    package func recovered(
        by code: RecoveryCode, merging copies: [(key: DataKey, records: Records)], passphrase: Passphrase
    ) throws -> Vault {
        try rekeyed(under: passphrase) { records in
            for copy in copies {
                records.merge(copy.records.shared)
                records.retire(copy.key)
            }
            if Set(copies.map(\.key) + [key]).count > 1 || records.slots.isEmpty {
                for slot in records.slots { records.revoke(slot) }
                records.setRecoveryCode(code, at: store.clock.now)
            }
        }
    }

    /// Makes `code` the recovery code in place of the old one. `passphrase` is the current one.
    package func replacingRecoveryCode(with code: RecoveryCode, passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase) { $0.setRecoveryCode(code, at: store.clock.now) }
    }

    /// Closes one way into the vault. `passphrase` is the current one.
    package func removing(_ slot: Slot, passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase) { $0.revoke(slot) }
    }

    /// Writes a complete vault file, less what belongs to this device alone.
    package func saveCopy(to path: Path) throws {
        let (records, keys) = try contents()
        try VaultFile(sealing: records.shared, with: keys).write(to: path, checkingWith: key)
    }

    /// Whoever knew the old passphrase or a removed slot may know the data key, so that changes too.
    private func rekeyed(under passphrase: Passphrase, change: (inout Records) -> Void) throws -> Vault {
        let header = try store.read(.header).header
        if try !successors().isEmpty,
            try header.dataKey(passphrase: passphrase) != nil
        {
            throw Failure(
                "That passphrase has been replaced on another computer. Run 'fob sync' with the new one.",
                reason: .locked)
        }
        return try rekeyed(
            to: VaultKeys(vaultID: header.vaultID, passphrase: passphrase, cost: store.cost), change: change)
    }

    func rekeyed(to keys: VaultKeys, change: (inout Records) -> Void) throws -> Vault {
        try withRecords { before, _ in
            var records = caughtUp(before)
            records.retire(key)
            change(&records)
            try store.commit(records, with: keys)
            warnOfUnreachableFiles(that: "may still open the old way")
        }
        return Vault(store: store, key: keys.dataKey)
    }

    func contents() throws -> (Records, VaultKeys) {
        let file = try store.read(.whole)
        return try (open(file), VaultKeys(of: file.header, dataKey: key))
    }

    /// A sync or dotfile tool can put an older vault back. Rotation would then erase its newer accounts.
    private func caughtUp(_ records: Records) -> Records {
        guard let merged = store.backups.catchUp(records, key: key) else { return records }
        store.warn("The vault was older than its newest backup, and has been brought up to date from it.")
        return merged
    }

    private func withRecords<Result>(_ body: (Records, VaultKeys) throws -> Result) throws -> Result {
        try store.withLock {
            let (records, keys) = try contents()
            return try body(records, keys)
        }
    }

    private func open(_ file: VaultFile, where isWanted: Filter? = nil) throws -> Records {
        guard file.header.keyID == key.id else {
            throw Failure(
                "The vault's passphrase or recovery code was changed meanwhile. Run the command again.",
                reason: .locked)
        }
        return try store.explainingDamage { try file.records(key: key, where: isWanted) }
    }

    private func warnOfUnreachableFiles(that risk: String) {
        let damaged = ((try? store.backups.all()) ?? []).filter { $0.problem != nil }.map(\.path)
        for path in store.setAside + damaged {
            store.warn("\(path) is damaged and \(risk). Delete it unless you need it.")
        }
    }
}
