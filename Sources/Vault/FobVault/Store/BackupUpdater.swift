import FobLinux
import FobText

/// The backups' part in one transaction.
///
/// A backup is rewritten or deleted only after it has been merged into the vault, and that vault has been saved.
struct BackupUpdater {
    private let store: VaultStore
    private let files: [BackupFile]
    /// The nonces of the backups that the vault being written has merged, now or earlier.
    private var merged: Set<[UInt8]>
    private var damaged: Set<[UInt8]>
    private var prepared: VaultFile?

    init(store: VaultStore, log: BackupLog) {
        self.store = store
        files = store.backups.files()
        merged = log.checked
        damaged = log.damaged
    }

    var newestTime: UnixTime { files.first?.backup.time ?? 0 }

    /// Throws if the vault is out of date: a counter could then be spent twice, or a revoked code come back.
    mutating func mergeUnknownBackups(
        into catchUp: inout CopyMerger, with history: KeyHistory, reportingChanges tellingOfNews: Bool
    )
        throws
    {
        if let newer = store.backups.newer(than: history, among: files) {
            throw store.outOfDate(behind: newer)
        }
        let before = catchUp.records
        for file in files where !merged.contains(file.header.nonce) && !damaged.contains(file.header.nonce) {
            guard let key = history.key(for: file.header) else { continue }
            let origin = Trust.Origin.backups(isSameVault: file.header.vaultID == history.vaultID)
            switch try file.copy.open(with: key) {
            case .success(let copy):
                let trust = Trust(from: origin, key: history.relation(of: file.header))
                catchUp.merge(copy.records.backedUp, trusting: trust, isOwn: true)
                merged.insert(copy.header.nonce)
            case .failure(let error):
                if error is VaultError { damaged.insert(file.header.nonce) }
            }
        }
        if tellingOfNews, catchUp.records.userRecords != before.userRecords {
            catchUp.addNotice(
                "The vault was older than its backups, and has been brought up to date from them.")
        }
    }

    /// Seals the new backup first, so that the vault can name it and need not be written a second time.
    mutating func prepareBackup(of records: inout Records, with keys: VaultKeys) throws {
        let file = try VaultFile(sealing: records.backedUp, with: keys)
        prepared = file
        records.changeEveryBackupLog { $0.latest = nil }
        var log = records[backupLogOf: store.homeID]
        log.checked.formIntersection(files.map(\.header.nonce))
        log.checked.insert(file.header.nonce)
        log.latest = file.header.nonce
        records[backupLogOf: store.homeID] = log
    }

    /// Does all that it can for the vault that was saved as `records`, and then throws the first trouble.
    func finish(_ records: Records, with keys: VaultKeys) throws {
        var log = records[backupLogOf: store.homeID]
        var firstError: (any Error)?
        func attempt<Value>(_ step: () throws -> Value) -> Value? {
            do { return try step() } catch { firstError = firstError ?? error }
            return nil
        }
        func add(_ file: VaultFile) throws -> Backup {
            let backup = try store.backups.add(file, key: keys.dataKey, at: store.clock.now)
            log.checked.insert(file.header.nonce)
            log.latest = file.header.nonce
            return backup
        }

        var added = prepared.flatMap { file in attempt { try add(file) } }
        var hasLatest = prepared != nil || log.hasLatest(among: files)
        var checked = files.filter { log.checked.contains($0.header.nonce) }.map(\.backup)
        for file in files where merged.contains(file.header.nonce) && !checked.contains(file.backup) {
            guard let cleaned = attempt({ try clean(file, following: records, with: keys) }) ?? nil else {
                continue
            }
            log.checked.insert(cleaned.nonce)
            checked.append(file.backup)
            if !hasLatest, cleaned.records.backupContents == records.backupContents {
                log.latest = cleaned.nonce
                hasLatest = true
            }
        }
        if !hasLatest { added = attempt { try add(VaultFile(sealing: records.backedUp, with: keys)) } }
        log.damaged = damaged.intersection(files.map(\.header.nonce))

        var noted = records
        noted[backupLogOf: store.homeID] = log
        if noted != records { attempt { try store.write(noted, with: keys) } }
        if let added {
            let newestFirst = [added] + files.map(\.backup).filter(checked.contains)
            for surplus in BackupRetention.surplus(among: newestFirst, at: store.clock.now) {
                attempt { try surplus.path.remove() }
            }
        }
        if let firstError { throw firstError }
    }

    /// Two computers that link to one vault file can each give it a new key. The backups of the loser stay behind.
    func warnOfUnmergedBackups(_ records: Records, keys: VaultKeys) {
        let history = KeyHistory(of: records, keys: keys)
        guard let forked = files.first(where: { history.relation(of: $0.header) == .forked }) else { return }
        store.warn(
            Message(
                "A backup with another passphrase may have accounts and HOTP counters that the vault lacks."
            )
            .suggesting(VaultRemedy.restoreWithOtherPassphrase(backupName: forked.backup.name)))
    }

    /// Gives a backup the vault's key and ways in, and takes out what the vault has erased. `nil` if it is damaged.
    private func clean(_ file: BackupFile, following vault: Records, with keys: VaultKeys) throws -> (
        nonce: [UInt8], records: Records
    )? {
        guard let key = KeyHistory(of: vault, keys: keys).key(for: file.header) else { return nil }
        let found: Records
        do {
            found = try file.copy.open(with: key).get().records
        } catch is VaultError {
            return nil
        }
        let erased = vault.finalTombstones
        let hasErasedRecord = erased.all.contains { found.hasUnpurged($0.kind, $0.id) }
        guard key != keys.dataKey || hasErasedRecord else { return (file.header.nonce, found) }

        var cleaned = found.backedUp.withoutTombstones.filter { !$0.holdsKeys }
        cleaned.merge(erased)
        cleaned.merge(vault.filter { $0.holdsKeys || $0 == .ownUnlockMethod })
        let resealed = try VaultFile(sealing: cleaned, with: keys)
        try resealed.write(to: file.backup.path, checkingWith: keys.dataKey)
        return (resealed.header.nonce, cleaned)
    }
}

extension Records {
    /// What is worth a new backup. Devices' news of themselves is not.
    var backupContents: Records { backedUp.filter { $0 != .device } }
}
