import FobLinux
import FobOTP
import FobText

/// Replacing a vault that is missing or unreadable.
extension VaultStore {
    /// Puts a backup or saved copy in its place.
    package func reinstate(_ backup: VaultFile, key: DataKey) throws -> Vault {
        let copy = try OpenedCopy(backup, key: key)
        return try reinstate(with: copy.keys, opening: copy.allKeys) {
            $0.merge(copy.records.backedUp, trusting: Trust(from: .passphrase, key: .current), isOwn: true)
        }
    }

    /// The unreadable file is kept, and whatever accounts one of `keys` can still read from it are merged in.
    func reinstate(
        with newKeys: VaultKeys, opening keys: [DataKey], merging: (inout CopyMerger) throws -> Void
    ) throws -> Vault {
        try folder.makeFolder()
        try withLock {
            try checkIsReplaceable(opening: keys)
            let remains = try? VaultFile(path: path, scope: .accounts)
            var salvaged = keys.lazy.compactMap { try? remains?.records(key: $0) }.first ?? Records()
            // The rest of that vault is lost, so it no longer has all that the backups have.
            salvaged.changeEveryBackupLog { $0 = BackupLog() }
            if let newest = try? backups.all().first, let problem = newest.fileProblem {
                let explanation = problem.explanation(forFile: newest.path.description)
                warn(
                    "The newest backup cannot be read either, so the latest accounts and HOTP counters may be missing. \(explanation)"
                )
            }
            try Transaction(store: self, stored: nil, keys: newKeys, otherKeys: keys).run {
                $0.merge(
                    salvaged, trusting: Trust(from: .backups(isSameVault: true), key: .current), isOwn: true)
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
            throw Failure("The vault was repaired meanwhile. Try again.", code: .vaultExists)
        } catch let error as UnreadableVault where error.isReplaceable {
            return
        }
    }

    private func moveAside() throws {
        guard !path.isAbsent else { return }
        let place =
            folder
            / "\(Self.damagedVaultPrefix)\(TimeFormat.compact(clock.now))-\(RecordID.random().short).fob"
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
