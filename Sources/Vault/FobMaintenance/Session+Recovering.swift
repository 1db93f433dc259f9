import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault

extension Session {
    /// Opens the vault with its recovery code, and sets the passphrase that `newPassphrase` gives.
    ///
    /// - Parameter source: A vault file, or a folder of them, for a home whose vault is gone.
    package func recover(
        from source: Path?, code: () throws -> RecoveryCode, newPassphrase: () throws -> Passphrase
    ) throws -> Vault {
        let recovery = try prepareRecovery(from: source, code: code)
        let newerFilesNotice = "There are newer files, which need a newer recovery code."
        if recovery.isCodeReplaced, let prompter,
            try !prompter.confirm("\(newerFilesNotice) Continue without what they added?", byDefault: false)
        {
            throw Failure(
                "Nothing was changed.", code: .recoveryCodeReplaced,
                remedy: MaintenanceRemedy.recoverWithNewerCode)
        }
        let passphrase = try newPassphrase()
        let vault = try recovery.finish(passphrase: passphrase)
        verifiedPassphrase = passphrase
        adopt(vault)
        if recovery.isCodeReplaced {
            // Sync is not started, because it would publish a file whose key competes with that of the newer
            // files.
            let warning = Message(
                "\(newerFilesNotice) What they added is missing here, and the code that you typed no longer works."
            ).suggesting(SafetyRemedy.recoverWithNewerCode(vaultFolder: store.folder))
            store.warn(
                warning.suggesting(device.syncFolder == nil ? SyncRemedy.setUpUnlessNewerCodeIsFound : nil))
        } else if let source, device.syncFolder == nil {
            startSyncing(ifThrough: source)
        }
        return vault
    }

    /// Throws unless the code is the vault's current recovery code. It writes nothing.
    ///
    /// - Parameter source: The only files to try the code on, as if this computer were gone.
    /// - Returns: How many accounts and passkeys the code would recover.
    package func checkRecovery(from source: Path?, code: () throws -> RecoveryCode) throws
        -> (accounts: Int, passkeys: Int)
    {
        let recovery: Recovery
        if let source {
            let copies = try vaultCopies(at: source)
            recovery = try Recovery(of: store, by: code(), vault: nil, others: copies, withBackups: false)
        } else {
            recovery = try prepareRecovery(from: nil, code: code)
        }
        guard !recovery.isCodeReplaced, let records = try recovery.preview() else {
            throw Failure(
                "That recovery code has been replaced. It opens only older files.",
                code: .recoveryCodeReplaced)
        }
        return (records.accounts.active.count, records.passkeys.count)
    }

    /// Asks for a recovery code up to three times, until it is typed without a mistake. An empty answer gives
    /// up.
    package func askRecoveryCode(of user: any Prompter) throws -> RecoveryCode {
        for _ in 1...2 {
            let typed = try user.askHidden("Recovery code")
            do {
                return try RecoveryCode(typed: typed.revealText())
            } catch  where !typed.isEmpty {
                user.tell("\(error)")
            }
        }
        return try RecoveryCode(typed: user.askHidden("Recovery code").revealText())
    }

    private func prepareRecovery(from source: Path?, code: () throws -> RecoveryCode) throws -> Recovery {
        let ownVaultFile = try readOwnVaultFile(hasOtherSource: source != nil)
        let sourceCopies = try source.map(vaultCopies) ?? []
        var others = sourceCopies
        // Another computer may have changed the key, and a recovery that missed that would fork the vault.
        if let folder = device.syncFolder, folder != source?.resolved {
            do {
                // The time budget covers only listing the folder. Once it has answered, its files are worth
                // waiting for.
                others += try store.syncFolder()?.copies(except: store.path).map { VaultCopy($0.path) } ?? []
            } catch {
                store.warn("The sync folder was left out. \(error)")
            }
        }
        let recovery = try Recovery(of: store, by: code(), vault: ownVaultFile, others: others)
        if let source, !sourceCopies.contains(where: recovery.isRelated) {
            throw Failure(
                "That is this computer's recovery code, and \(source) holds another vault.",
                code: .recoveryCodeOfOtherVault, remedy: MaintenanceRemedy.recoverHereOrJoin)
        }
        return recovery
    }

    private func startSyncing(ifThrough source: Path) {
        guard SyncFolder(source).hasDeviceFiles else {
            guard let folder = SyncFolder.containing(source) else { return }
            store.warn(
                Message("This computer does not sync yet.").suggesting(
                    SyncRemedy.setUpIfSyncFolder(folder.path)))
            return
        }
        do {
            try DeviceState.update(in: store.folder) { $0.syncFolder = source.resolved }
        } catch {
            let problem = Message("The vault is recovered, but does not sync.").suggesting(
                SyncRemedy.setUp(source))
            store.warn("\(problem) \(error)")
        }
    }

    /// The vault's own file, or `nil` if something else must take its place.
    private func readOwnVaultFile(hasOtherSource: Bool) throws -> VaultFile? {
        guard hasOtherSource || !store.isNew else {
            throw Failure(
                "There is no vault in \(store.folder).", remedy: MaintenanceRemedy.nameRecoverySource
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

    /// The intact vault files at `source`, which is a file, or a folder together with its `backups`
    /// subfolder.
    ///
    /// For one computer's sync file, the other computers' files are returned too, because they may be newer.
    private func vaultCopies(at source: Path) throws -> [VaultCopy] {
        guard source.isFolder else {
            _ = try VaultFile.explainingErrors(in: source) { try VaultFile(path: source) }
            guard let folder = SyncFolder.containing(source) else { return [VaultCopy(source)] }
            return try vaultCopies(at: folder.path)
        }
        let paths = try source.children() + ((try? (source / "backups").children()) ?? [])
        let files: [VaultCopy] = paths.filter { !$0.name.hasPrefix(".") }.compactMap { path in
            do {
                _ = try VaultFile(path: path)
                return VaultCopy(path)
            } catch {
                if path.fileExtension == "fob" {
                    let explanation = VaultFileProblem(error).explanation(forFile: path.description)
                    store.warn(
                        Message("\(explanation) Accounts and HOTP counters may be missing.")
                            .suggesting(MaintenanceRemedy.importWhenWhole)
                    )
                }
                return nil
            }
        }
        guard !files.isEmpty else {
            throw SyncFolder(source).noVaultFailure(remedy: MaintenanceRemedy.checkRecoverySource)
        }
        return files
    }
}
