import FobSupport

/// The folder that holds a vault and its backups: all that can be done while it is locked.
package struct VaultStore: Sendable {
    package let folder: Path
    package let clock: Clock
    let cost: KeyCost
    /// Hears of trouble that did not stop a change, such as a backup that could not be written.
    package let warn: @Sendable (String) -> Void

    package init(
        folder: Path, clock: Clock = .system, cost: KeyCost = .standard,
        warn: @escaping @Sendable (String) -> Void
    ) {
        self.folder = folder
        self.clock = clock
        self.cost = cost
        self.warn = warn
    }

    package var path: Path { folder / "vault.fob" }

    package var backups: Backups { Backups(folder: folder / "backups") }

    /// Beside the real file, so that homes which link to one vault share it.
    private var lock: Path { path.resolved.parent / "vault.lock" }

    /// Whether `other` is the vault, or a file that belongs with it.
    private func owns(_ other: Path) -> Bool {
        ([path, lock] + setAside).map(\.resolved).contains(other.resolved)
            || other.resolved.parent == backups.folder.resolved
    }

    /// Throws if writing to `other` would destroy the vault or a backup.
    package func checkMayWrite(to other: Path) throws {
        if owns(other) { throw Failure("\(other) belongs to the vault. Choose another place.") }
    }

    /// An export must not take the place of a saved copy either.
    package func checkMayExport(to other: Path) throws {
        if other.status?.isFile == true, let start = try? other.open().read(count: 16),
            VaultFile.isStart(start)
        {
            throw Failure("\(other) belongs to the vault, or is a copy of one. Choose another place.")
        }
        try checkMayWrite(to: other)
    }

    /// Unreadable vaults that a restore moved out of the way.
    package var setAside: [Path] {
        ((try? folder.children()) ?? []).filter { $0.name.hasPrefix(Self.setAsidePrefix) }
    }

    private static let setAsidePrefix = "damaged-"

    /// Whether there has never been a vault here. One that is gone but has backups does not count.
    package var isNew: Bool { path.isAbsent && (try? backups.all().isEmpty) == true }

    package func read(_ extent: VaultFile.Extent) throws -> VaultFile {
        try explainingDamage {
            let file = try VaultFile(path: path, extent: extent)
            _ = try file.header.cost()
            return file
        }
    }

    /// Throws unless a vault may be created here.
    package func checkIsNew() throws {
        guard !isNew else { return }
        _ = try read(.whole)
        throw Failure("There is already a vault at \(path). Use 'fob passwd' to change its passphrase.")
    }

    package func create(passphrase: Passphrase) throws -> (Vault, RecoveryCode) {
        let keys = try VaultKeys(vaultID: .random(), passphrase: passphrase, cost: cost)
        let code = RecoveryCode()
        var records = Records()
        records.setRecoveryCode(code, at: clock.now)
        return (try create(records, with: keys), code)
    }

    func create(_ records: Records, with keys: VaultKeys) throws -> Vault {
        try folder.makeFolder()
        try withLock {
            try checkIsNew()
            try commit(records, with: keys)
        }
        return Vault(store: self, key: keys.dataKey)
    }

    /// The vault, or `nil` for a wrong passphrase.
    package func unlock(passphrase: Passphrase) throws -> Vault? {
        try read(.header).header.dataKey(passphrase: passphrase).map { Vault(store: self, key: $0) }
    }

    /// Puts a backup in the place of a vault that is missing or unreadable.
    ///
    /// The unreadable file is kept, and whatever accounts can still be read from it are merged in.
    package func reinstate(_ backup: VaultFile, key: DataKey) throws -> Vault {
        var records = try backup.records(key: key)
        try folder.makeFolder()
        try withLock {
            do {
                let current = try read(.whole)
                if current.header.keyID == key.id {
                    _ = try explainingDamage { try current.records(key: key) }
                }
                throw Failure("The vault was repaired meanwhile. Run the command again.")
            } catch let error as UnreadableVault where error.isReplaceable {
                if let salvaged = try? VaultFile(path: path, extent: .accounts).records(key: key) {
                    records.merge(salvaged)
                }
            }
            if let newest = try? backups.all().first, let problem = newest.problem {
                warn(
                    "The newest backup \(problem) too, so the latest accounts and HOTP counters may be missing."
                )
            }
            try moveAside()
            try commit(records, with: VaultKeys(of: backup.header, dataKey: key))
        }
        return Vault(store: self, key: key)
    }

    func withLock<Result>(_ body: () throws -> Result) throws -> Result {
        try lock.withLock {
            path.removeDrafts()
            backups.folder.removeAllDrafts()
            return try body()
        }
    }

    /// Writes the vault and then a backup of it. The caller holds the lock.
    func commit(_ records: Records, with keys: VaultKeys, backingUp: Bool = true) throws {
        try VaultFile(sealing: records, with: keys).write(to: path, checkingWith: keys.dataKey)
        guard backingUp else { return }
        do {
            try backups.add(records, with: keys, at: clock.now)
        } catch {
            warn("The change is saved, but the backups are not up to date. \(error)")
        }
    }

    func explainingDamage<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let error where error is VaultError || error is SystemError {
            throw UnreadableVault(store: self, error: error)
        }
    }

    private func moveAside() throws {
        guard !path.isAbsent else { return }
        let place =
            folder / "\(Self.setAsidePrefix)\(TimeText.compact(clock.now))-\(RecordID.random().short).fob"
        if path.isLink, path.status?.isFile == true,
            let contents = try? path.open().readAll(limit: VaultFile.sizeLimit)
        {
            // A copy, so that the link stays and the file at its end is mended.
            try place.replace(with: contents.revealBytes())
        } else {
            if path.isLink { warn("\(path) was a link to nothing readable, and is now a file.") }
            try path.move(to: place)
        }
        warn("The unreadable vault is kept as \(place).")
    }
}
