import FobLinux
import FobText

/// A home, which is the folder that holds a vault and its backups. This type does everything that is possible
/// while the vault is locked, and ``Vault`` does the rest.
package struct VaultStore: Sendable {
    package let folder: Path
    package let clock: WallClock
    let cost: KeyDerivationCost
    /// Receives the errors that did not stop a change, such as a backup that could not be written.
    package var warn: @Sendable (Message) -> Void
    /// Whether a person sees the warnings. If not, the important ones are stored for a later command to show.
    package let isAttended: Bool
    /// Returns the folder to merge before a write, if this computer syncs.
    package var syncFolder: @Sendable () -> SyncFolder? = { nil }
    /// What the sync mark notes of a file's status. Tests replace it, to act as a file system that tells less.
    package var fileVersion: @Sendable (FileStatus) -> String = { $0.version }

    package init(
        folder: Path, clock: WallClock = .system, cost: KeyDerivationCost = .standard,
        isAttended: Bool = true,
        warn: @escaping @Sendable (Message) -> Void
    ) {
        self.folder = folder
        self.clock = clock
        self.cost = cost
        self.isAttended = isAttended
        self.warn = warn
    }

    package var path: Path { folder / "vault.fob" }

    package var backups: Backups { Backups(folder: folder / "backups") }

    /// Identifies this home among those that link to one vault file, on this computer or on others.
    var homeID: RecordID { RecordID(derivedFrom: Array("\(ThisProcess.machineID) \(folder.resolved)".utf8)) }

    /// The lock is beside the real file, so that homes which link to one vault share it.
    private var lock: Path { path.resolved.parent / "vault.lock" }

    /// Whether `other` is the vault, or a file that belongs with it.
    private func owns(_ other: Path) -> Bool {
        ([path, lock] + damagedVaults).map(\.resolved).contains(other.resolved)
            || other.resolved.parent == backups.folder.resolved
    }

    /// Throws if writing to `other` would destroy the vault or a backup.
    package func checkMayWrite(to other: Path) throws {
        if owns(other) {
            throw Failure("\(other) belongs to the vault.", remedy: CommonRemedy.chooseAnotherLocation)
        }
    }

    /// Throws if writing to `other` would destroy any vault file, including a backup that the user saved.
    package func checkMayExport(to other: Path) throws {
        if let status = other.status, status.isFile, let start = try? other.open().read(count: 16),
            VaultFile.startsWithMagic(start)
        {
            throw Failure(
                "\(other) belongs to the vault, or is a copy of one.",
                remedy: CommonRemedy.chooseAnotherLocation)
        }
        try checkMayWrite(to: other)
    }

    /// The unreadable vaults that a restore moved aside.
    package var damagedVaults: [Path] {
        ((try? folder.children()) ?? []).filter { $0.name.hasPrefix(Self.damagedVaultPrefix) }
    }

    static let damagedVaultPrefix = "damaged-"

    /// Whether there has never been a vault here. One that is gone but has backups does not count.
    package var isNew: Bool {
        // A backup folder that cannot be listed may still hold backups.
        guard path.isAbsent, let existingBackups = try? backups.all() else { return false }
        return existingBackups.isEmpty
    }

    package func read(_ scope: VaultFile.ReadScope) throws -> VaultFile {
        try explainingDamage {
            let file = try VaultFile(path: path, scope: scope)
            _ = try file.header.cost()
            return file
        }
    }

    /// Throws unless a vault may be created here.
    package func checkIsNew() throws {
        guard !isNew else { return }
        _ = try read(.whole)
        throw Failure(
            "There is already a vault at \(path).", code: .vaultExists, remedy: VaultRemedy.changePassphrase)
    }

    package func create(passphrase: Passphrase) throws -> (Vault, RecoveryCode) {
        let keys = try VaultKeys(vaultID: .random(), passphrase: passphrase, cost: cost)
        let code = RecoveryCode()
        return (try create(with: keys) { $0.records.setRecoveryCode(code, at: clock.now) }, code)
    }

    func create(with keys: VaultKeys, merging: (inout CopyMerger) throws -> Void) throws -> Vault {
        try folder.makeFolder()
        try withLock {
            try checkIsNew()
            try Transaction(store: self, stored: nil, keys: keys).run(merging: merging) { _ in }
        }
        return Vault(store: self, key: keys.dataKey)
    }

    /// The vault, or `nil` for a wrong passphrase.
    package func unlock(passphrase: Passphrase) throws -> Vault? {
        try read(.header).header.dataKey(passphrase: passphrase).map { Vault(store: self, key: $0) }
    }

    func isCurrentPassphrase(_ passphrase: Passphrase) throws -> Bool {
        try read(.header).header.dataKey(passphrase: passphrase) != nil
    }

    /// Runs `body` under the vault's lock, after removing the temporary files of any write that was
    /// interrupted.
    func withLock<Result>(_ body: () throws -> Result) throws -> Result {
        try lock.withLock {
            path.removeTemporaryFiles()
            backups.folder.removeAllTemporaryFiles()
            return try body()
        }
    }

    /// Replaces the vault file. Only a ``Transaction`` calls this.
    func write(_ records: Records, with keys: VaultKeys) throws {
        let nonce = Sodium.random(Sodium.nonceSize)
        var records = records
        records.lastWriteWithWebsitesCopied = records.hasWebsitesToCopy ? nil : nonce
        let isConfirmed = try VaultDraft(of: records, keys: keys, nonce: nonce).write(to: path)
        PasskeyIndex(of: self).updateIfPresent(with: records, nonce: nonce)
        if !isConfirmed {
            warn(
                Message("The change is saved, but the disk did not confirm it, so a power cut could undo it.")
                    .suggesting(CommonRemedy.checkDisk)
            )
        }
    }

    func outOfDateFailure(behind backup: Backup) -> Failure {
        let problem = Message(
            "The vault is out of date: an older one was put back, and the backups have a newer passphrase."
        )
        .suggesting(VaultRemedy.restoreWithNewerPassphrase(backupName: backup.name))
        return Failure(
            problem, code: .vaultOutOfDate, remedy: VaultFileRemedy.moveBackupsAway(folder: backups.folder))
    }

    /// The damaged vaults that were set aside, and the damaged backups.
    var damagedFiles: [Path] {
        damagedVaults + ((try? backups.all()) ?? []).filter { !$0.isIntact }.map(\.path)
    }

    /// Runs `body`, and turns an error in reading the vault file into an ``UnreadableVault``.
    func explainingDamage<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let error where error is VaultError || error is SystemError {
            throw UnreadableVault(store: self, error: error)
        }
    }
}
