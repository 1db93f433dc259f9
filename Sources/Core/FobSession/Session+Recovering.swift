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
        let files = try backups + (source.map(vaultFiles) ?? [])

        let code = try code()
        let copies = ([own].compactMap(\.self) + files).compactMap { Opened($0, code: code) }
        // Whoever had a retired key could have written anything under it, so those files are not merged.
        let retired = Set(copies.flatMap { copy in copy.records.retiredKeys.filter { $0 != copy.key } })
        let latest =
            copies.allSatisfy { retired.contains($0.key) }
            ? copies : copies.filter { !retired.contains($0.key) }
        let ownKey = own?.header.dataKey(recoveryCode: code)
        guard let base = latest.first, own == nil || ownKey != nil else {
            throw Failure(
                copies.isEmpty
                    ? "That is not this vault's recovery code. Only the newest one works."
                    : "The vault in \(store.folder) has another recovery code. If you have a newer one, use that. If it is another vault, move that folder away and try again.",
                reason: .locked)
        }
        if let newest = backups.first, newest.header.dataKey(recoveryCode: code) == nil {
            throw Failure(
                "The backups in \(store.folder) are newer than that recovery code. Use the newer code or 'fob backups restore', "
                    + "or set FOB_HOME to an empty folder.", reason: .locked)
        }

        let passphrase = try newPassphrase()
        let found =
            try ownKey.map { Vault(store: store, key: $0) } ?? store.reinstate(base.file, key: base.key)
        let vault = try found.recovered(
            by: code, merging: latest.map { ($0.key, $0.records) }, passphrase: passphrase)
        if let source, device.syncFolder == nil {
            if SyncFolder(source).hasDeviceFiles {
                try DeviceState.update(in: store.folder) { $0.syncFolder = source.resolved }
            } else if let folder = SyncFolder.around(source) {
                store.warn(
                    "This computer does not sync yet. If \(folder.path) is your sync folder, run 'fob sync setup' on it."
                )
            }
        }
        carryOn(with: vault)

        let records = try vault.records()
        if copies.contains(where: { copy in
            copy.records[.account].keys.contains { records[.account][$0] == nil }
        }) {
            store.warn(
                "A file with an older passphrase has accounts that the others lack. 'fob import' on the folder rescues them."
            )
        }
        if files.contains(where: {
            $0.header.retires(base.key) && $0.header.dataKey(recoveryCode: code) == nil
        }) {
            store.warn(
                "There are newer files, which need a newer recovery code. What they added is missing here.")
        }
        return vault
    }

    /// Asks until it is typed without a mistake.
    package func askRecoveryCode(of user: any Prompter) throws -> RecoveryCode {
        for _ in 1...2 {
            let typed = try user.askHidden("Recovery code")
            do { return try RecoveryCode(typed: typed.revealText()) } catch  where !typed.isEmpty {
                user.tell("\(error)")
            }
        }
        return try RecoveryCode(typed: user.askHidden("Recovery code").revealText())
    }

    /// What the user must do after a change of key, if other computers share the vault.
    package var adviceForOtherComputers: String? {
        device.syncFolder.map {
            "This computer syncs through \($0). Each other one pauses until you give it the new passphrase."
        }
    }

    /// The vault's own file, or `nil` if something else must take its place.
    private func ownFile(hasOtherSource: Bool) throws -> VaultFile? {
        guard hasOtherSource || !store.isNew else {
            throw Failure(
                "There is no vault in \(store.folder). Give your sync folder, a copy or a folder of backups with --from."
            )
        }
        do {
            return try store.read(.whole)
        } catch let error as UnreadableVault
            where error.isReplaceable && (hasOtherSource || store.backups.newestIntact != nil)
        {
            return nil
        }
    }

    /// The intact vault files in a folder and its `backups`. One computer's file comes with the others', which may be ahead.
    private func vaultFiles(at source: Path) throws -> [VaultFile] {
        guard source.isFolder else {
            let file = try VaultFile.explained(source) { try VaultFile(path: source) }
            return try SyncFolder.around(source).map { try vaultFiles(at: $0.path) } ?? [file]
        }
        let paths = try source.children() + ((try? (source / "backups").children()) ?? [])
        let files: [VaultFile] = paths.filter { !$0.name.hasPrefix(".") }.compactMap { path in
            do {
                return try VaultFile(path: path)
            } catch {
                if path.suffix == "fob" {
                    store.warn(
                        "\(path) \(VaultError.cause(of: error)), so accounts and HOTP counters may be missing. Once it is whole, 'fob import' it."
                    )
                }
                return nil
            }
        }
        guard !files.isEmpty else {
            throw SyncFolder(source).absence(otherwise: "Check the path, and that its files are whole.")
        }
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
