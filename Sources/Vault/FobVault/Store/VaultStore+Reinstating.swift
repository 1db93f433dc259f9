import FobLinux
import FobOTP
import FobText

/// Replacing a vault that is missing or unreadable.
extension VaultStore {
    /// Puts a backup in the place of the vault.
    package func reinstate(_ backup: VaultFile, key: DataKey) throws -> Vault {
        let copy = try OpenedCopy(backup, key: key)
        return try reinstate(with: copy.keys, opening: copy.allKeys) {
            $0.merge(
                copy.records.backedUp, trusting: Trust(from: .passphrase, key: .current), wasStoredHere: true)
        }
    }

    /// Writes a new vault, and moves the unreadable file aside. Any accounts that one of `keys` can still
    /// read from that file are merged in.
    func reinstate(
        with newKeys: VaultKeys, opening keys: [DataKey], merging: (inout CopyMerger) throws -> Void
    ) throws -> Vault {
        try folder.makeFolder()
        try withLock {
            try checkIsReplaceable(opening: keys)
            let damagedFile = try? VaultFile(path: path, scope: .accounts)
            var salvaged = keys.lazy.compactMap { try? damagedFile?.records(key: $0) }.first ?? Records()
            // The rest of the damaged vault is lost, so its backup log no longer says what has been merged.
            salvaged.changeEveryBackupLog { $0 = BackupLog() }
            if let newest = try? backups.all().first, let problem = newest.fileProblem {
                let explanation = problem.explanation(forFile: newest.path.description)
                warn(
                    "The newest backup cannot be read either, so the latest accounts and HOTP counters may be missing. \(explanation)"
                )
            }
            try Transaction(store: self, stored: nil, keys: newKeys, otherKeys: keys).run {
                $0.merge(
                    salvaged, trusting: Trust(from: .backups(isSameVault: true), key: .current),
                    wasStoredHere: true)
                try merging(&$0)
            } changing: { _ in
                try moveAside()
            }
        }
        return Vault(store: self, key: newKeys.dataKey)
    }

    private func checkIsReplaceable(opening keys: [DataKey]) throws {
        do {
            let current = try read(.whole)
            if let key = keys.first(where: { $0.id == current.header.keyID }) {
                _ = try explainingDamage { try current.records(key: key) }
            }
            throw Failure(
                "The vault was repaired meanwhile.", code: .vaultExists, remedy: CommonRemedy.tryAgain)
        } catch let error as UnreadableVault where error.isReplaceable {
            return
        }
    }

    private func moveAside() throws {
        guard !path.isAbsent else { return }
        let destination =
            folder
            / "\(Self.damagedVaultPrefix)\(TimeFormat.compact(clock.now))-\(RecordID.random().short).fob"
        if path.isLink, let target = path.status, target.isFile,
            let contents = try? path.open().readAll(limit: VaultFile.sizeLimit)
        {
            // The file is copied and not moved, so that the link stays and its target is the file that gets
            // repaired.
            try destination.replace(with: contents.revealBytes())
        } else {
            if path.isLink { warn("\(path) was a broken or unreadable link. Fob replaced it with a file.") }
            try path.move(to: destination)
        }
        warn("The unreadable vault is kept as \(destination).")
    }
}
