import FobSupport
import FobVault

extension Session {
    /// Opens the vault with its recovery code, and sets the passphrase that `newPassphrase` gives.
    ///
    /// - Parameter source: A vault file, or a folder of them, for a home whose vault is gone.
    package func recover(
        from source: Path?, code: () throws -> RecoveryCode, newPassphrase: () throws -> Passphrase
    ) throws -> Vault {
        let own = try ownFile(hasOtherSource: source != nil)
        let backups = own == nil ? try store.backups.all().compactMap { try? VaultFile(path: $0.path) } : []
        let files = try backups + (source.map(Self.vaultFiles) ?? [])

        let code = try code()
        let opened = files.compactMap { Opened($0, code: code) }
        // Whoever had a retired key could have written anything under it, so only the latest key counts.
        let retired = Set(opened.flatMap(\.records.retiredKeys))
        let latest = opened.first { !retired.contains($0.key) }
        let ownKey = own?.header.dataKey(recoveryCode: code)
        guard let key = own == nil ? latest?.key : ownKey else {
            throw Failure(
                latest == nil
                    ? "That is not this vault's recovery code. Only the newest one works."
                    : "The vault in \(store.folder) has another recovery code. Set FOB_HOME to an empty folder to recover there.",
                reason: .locked)
        }

        if let newest = backups.first, newest.header.dataKey(recoveryCode: code) == nil {
            throw Failure(
                "The backups in \(store.folder) are newer than that recovery code. Use the newer code or 'fob backups restore', "
                    + "or set FOB_HOME to an empty folder.", reason: .locked)
        }

        let passphrase = try newPassphrase()
        var vault = Vault(store: store, key: key)
        if own == nil, let latest { vault = try store.reinstate(latest.file, key: key) }
        try vault.update { records in
            for copy in opened where copy.key == key { records.merge(copy.records.shared) }
        }
        return try vault.changingPassphrase(to: passphrase)
    }

    /// The vault's own file, or `nil` if something else must take its place.
    private func ownFile(hasOtherSource: Bool) throws -> VaultFile? {
        guard hasOtherSource || !store.isNew else {
            throw Failure(
                "There is no vault in \(store.folder). Give a copy or a folder of backups with --from.")
        }
        do {
            return try store.read(.whole)
        } catch let error as UnreadableVault
            where error.isReplaceable && (hasOtherSource || store.backups.newestIntact != nil)
        {
            return nil
        }
    }

    /// The file at `source`, or the intact vault files in that folder and in its `backups`.
    private static func vaultFiles(at source: Path) throws -> [VaultFile] {
        guard source.isFolder else {
            return [try VaultFile.explained(source) { try VaultFile(path: source) }]
        }
        let files = try (source.children() + ((try? (source / "backups").children()) ?? []))
            .compactMap { try? VaultFile(path: $0) }
        guard !files.isEmpty else { throw Failure("\(source) holds no intact vault file. Check the path.") }
        return files
    }

    private struct Opened {
        let file: VaultFile
        let key: DataKey
        let records: Records

        init?(_ file: VaultFile, code: RecoveryCode) {
            guard let key = file.header.dataKey(recoveryCode: code), let records = try? file.records(key: key)
            else {
                return nil
            }
            (self.file, self.key, self.records) = (file, key, records)
        }
    }
}
