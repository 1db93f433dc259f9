import FobSupport

extension Vault {
    /// A quiet device still publishes this often, so that the others can tell when it was last seen.
    private static let heartbeat: UInt64 = 86_400

    /// The ids of the keys that are known to have replaced this one. While there are any, sync is paused.
    package func successors() throws -> [String] { try settingsRecords().successors(of: key) }

    package func survey(_ folder: SyncFolder) throws -> SyncSurvey {
        let (records, keys) = try contents()
        return try SyncSurvey(of: folder, from: records, keys: keys, isThorough: true)
    }

    /// Merges the folder's files and publishes this device's.
    ///
    /// The folder is never touched under the vault's lock, so one that hangs holds up no other command.
    ///
    /// - Parameter isSetUp: Publishes even into a folder that has none of this vault's files.
    /// - Returns: The folder as it was found.
    package func sync(
        with folder: SyncFolder, as name: String, isThorough: Bool = false, isSetUp: Bool = false
    ) throws -> SyncSurvey {
        try (store.folder / "sync.lock").withLock {
            let (before, keys) = try contents()
            let survey = try SyncSurvey(of: folder, from: before, keys: keys, isThorough: isThorough)
            guard survey.holdsThisVault || isSetUp else { return survey }

            // Some sync programs carry links, and one in this file's place would send the write anywhere.
            let isNameTaken = survey.isNameTaken || before.thisDevice.map(folder.file)?.isLink == true
            let device = (isNameTaken ? nil : before.thisDevice) ?? .random()
            func take(into records: inout Records) {
                records.setSuccessors(survey.successors, of: key)
                guard !survey.isPaused else { return }
                // Its own news is left out, or each publication would cost a write of the vault.
                records.merge(survey.incoming.filter { $0 != .device })
                for (id, record) in survey.incoming[.device] where id != device {
                    records[.device, id].merge(record)
                }
                for (header, path) in survey.merged { records.noteMerged(header, from: path) }
                records.thisDevice = device
            }
            var records = before
            take(into: &records)
            if records != before {
                records = try update { records in
                    take(into: &records)
                    return records
                }
            }

            let (now, published) = (store.clock.now, isNameTaken ? nil : survey.published)
            let isDue =
                published?.lastSeen(device).map { max($0, now) - min($0, now) >= Self.heartbeat } ?? true
            let isBehind = survey.files.contains { $0.isThisDevice && $0.state == .rolledBack }
            guard !survey.isPaused, isDue || isBehind || published?.substance != records.substance else {
                return survey
            }
            var copy = records.shared
            copy.merge(survey.incoming.filter { $0 == .device })
            copy.sign(as: device, named: name, at: now)
            folder.file(of: device).removeDrafts()
            try VaultFile(sealing: copy, with: keys).write(to: folder.file(of: device), checkingWith: key)
            return survey
        }
    }

    /// Takes the key of a file that `passphrase` opens, and keeps this vault's accounts.
    ///
    /// Only a typed passphrase will do: whoever has had the vault open can forge any other slot.
    /// Returns `nil` if it opens none of `members`, or only ones that a thief of the old passphrase could have made.
    package func joining(_ members: [SyncFolder.Member], passphrase: Passphrase) throws -> Vault? {
        guard let opened = try members.open(with: passphrase) else { return nil }
        let accounted = Set(([opened.keys.dataKey] + opened.records.retiredKeys).map(\.name))
        if try !accounted.isSuperset(of: successors()),
            try store.read(.header).header.dataKey(passphrase: passphrase) != nil
        {
            return nil
        }
        return try joining(opened)
    }

    fileprivate func joining(_ opened: SyncFolder.Opened) throws -> Vault {
        let vaultID = try store.read(.header).header.vaultID
        return try rekeyed(to: opened.keys) { records in
            // Two changes made at once are both the user's. Otherwise the folder's ways in hold from now on:
            // this device's are another vault's, or ones that a thief of its key could have slipped in.
            let isFork =
                opened.keys.vaultID == vaultID && !opened.records.retiredKeys.contains(key)
                && records.successors(of: key).isEmpty
            for slot in records.slots where !isFork && opened.records[.slot][slot.id] == nil {
                records.revoke(slot)
            }
            records.merge(opened.records)
        }
    }
}

extension VaultStore {
    /// Makes this device's vault from the latest of `members` that `passphrase` opens.
    package func create(joining members: [SyncFolder.Member], passphrase: Passphrase) throws -> Vault? {
        guard let opened = try members.open(with: passphrase) else { return nil }
        return try create(opened.records, with: opened.keys)
    }

    /// Opens the vault with a passphrase that was set on another device, and takes that device's key.
    package func unlock(following members: [SyncFolder.Member], passphrase: Passphrase) throws -> Vault? {
        let header = try read(.header).header
        guard
            let opened = try members.filter({ $0.header?.claimsToRetire(header.keyID) == true }).open(
                with: passphrase),
            let key = opened.records.retiredKeys.first(where: { $0.id == header.keyID })
        else { return nil }
        return try Vault(store: self, key: key).joining(opened)
    }
}
