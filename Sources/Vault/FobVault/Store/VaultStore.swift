import FobLinux
import FobText

/// The folder that holds a vault and its backups: all that can be done while it is locked.
package struct VaultStore: Sendable {
    package let folder: Path
    package let clock: WallClock
    let cost: KeyDerivationCost
    /// Hears of trouble that did not stop a change, such as a backup that could not be written.
    package var warn: @Sendable (Message) -> Void
    /// Whether a person hears the warnings. If not, what they must learn of is kept for a later command.
    let isAttended: Bool
    /// The folder to catch up with before a write, if this computer syncs.
    package var syncFolder: @Sendable () -> SyncFolder? = { nil }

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

    /// Tells apart the homes that link to one vault file, on this computer or on others.
    var homeID: RecordID { RecordID(derivedFrom: Array("\(ThisProcess.machineID) \(folder.resolved)".utf8)) }

    /// Beside the real file, so that homes which link to one vault share it.
    private var lock: Path { path.resolved.parent / "vault.lock" }

    /// Whether `other` is the vault, or a file that belongs with it.
    private func owns(_ other: Path) -> Bool {
        ([path, lock] + damagedVaults).map(\.resolved).contains(other.resolved)
            || other.resolved.parent == backups.folder.resolved
    }

    /// Throws if writing to `other` would destroy the vault or a backup.
    package func checkMayWrite(to other: Path) throws {
        if owns(other) { throw Failure("\(other) belongs to the vault. Choose another place.") }
    }

    /// An export must not take the place of a saved copy either.
    package func checkMayExport(to other: Path) throws {
        if other.status?.isFile == true, let start = try? other.open().read(count: 16),
            VaultFile.startsWithMagic(start)
        {
            throw Failure("\(other) belongs to the vault, or is a copy of one. Choose another place.")
        }
        try checkMayWrite(to: other)
    }

    /// Unreadable vaults that a restore moved out of the way.
    package var damagedVaults: [Path] {
        ((try? folder.children()) ?? []).filter { $0.name.hasPrefix(Self.damagedVaultPrefix) }
    }

    static let damagedVaultPrefix = "damaged-"

    /// Whether there has never been a vault here. One that is gone but has backups does not count.
    package var isNew: Bool { path.isAbsent && (try? backups.all().isEmpty) == true }

    package func read(_ extent: VaultFile.ReadScope) throws -> VaultFile {
        try explainingDamage {
            let file = try VaultFile(path: path, scope: extent)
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

    func withLock<Result>(_ body: () throws -> Result) throws -> Result {
        try lock.withLock {
            path.removeTemporaryFiles()
            backups.folder.removeAllTemporaryFiles()
            return try body()
        }
    }

    /// Replaces the vault file. Only a ``PCSCTransaction`` calls this.
    func write(_ records: Records, with keys: VaultKeys) throws {
        let isConfirmed = try VaultFile(sealing: records, with: keys).write(
            to: path, checkingWith: keys.dataKey)
        if !isConfirmed {
            warn(
                "The change is saved, but the disk did not confirm it, so a power cut could undo it. Check the disk."
            )
        }
    }

    func outOfDate(behind backup: Backup) -> Failure {
        let problem = Message(
            "The vault is out of date: an older one was put back, and the backups have a newer passphrase."
        )
        .suggesting(VaultRemedy.restoreWithNewerPassphrase(backupName: backup.name))
        return Failure(
            "\(problem) If you have neither, move \(backups.folder) away to go on without what it holds.",
            code: .vaultOutOfDate)
    }

    /// The damaged vaults that were set aside, and the damaged backups.
    var damagedFiles: [Path] {
        damagedVaults + ((try? backups.all()) ?? []).filter { !$0.isIntact }.map(\.path)
    }

    func explainingDamage<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let error where error is VaultError || error is SystemError {
            throw UnreadableVault(store: self, error: error)
        }
    }
}
