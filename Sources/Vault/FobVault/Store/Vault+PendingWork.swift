import FobLinux
import FobText

extension Vault {
    /// Does any work that is left over. It merges backups that the vault lacks, updates the backups after an
    /// interrupted change, erases held records that have expired, shows stored notices, and carries over the
    /// websites of release 0.1.0.
    ///
    /// The vault can be read without any of that, so errors are not thrown. The next change tries again.
    package func finishPendingWork() {
        guard let header = try? store.read(.header).header, let records = try? recordsWithoutAccounts() else {
            return
        }
        let files = store.backups.files()
        let log = records[backupLogOf: store.homeID]
        let hasUnknownBackup = files.contains { file in
            let hasCurrentOrRetiredKey =
                file.header.keyID == header.keyID || header.claimsToRetire(file.header.keyID)
            guard hasCurrentOrRetiredKey else {
                let isUnderNewerKey = file.header.retires(key)
                return isUnderNewerKey
            }
            let isMerged = log.knows(file.header)
            return !isMerged
        }
        let needsBackup = hasUnknownBackup || !log.hasLatest(among: files)
        guard needsBackup || hasNoticeOrErasureDue(in: records) || hasWebsitesToCopy(header, records) else {
            return
        }
        do {
            try write { _ in }
        } catch let failure as Failure where failure.isAboutStaleKey {
            store.warn(failure.message)
        } catch {
            // The next change runs into the same error, and reports it.
        }
    }

    /// Whether ``finishPendingWork()`` has a notice to show or a held record to erase.
    ///
    /// - Parameter records: The result of ``recordsWithoutAccounts()``.
    package func hasNoticeOrErasureDue(in records: Records) -> Bool {
        let hasNotices = store.isAttended && !records.pendingNotices.isEmpty
        guard let nextErasure = records.nextErasure else { return hasNotices }
        return hasNotices || nextErasure <= store.clock.now
    }

    /// A vault that release 0.1.0 wrote last may have sites that only its icon records hold.
    private func hasWebsitesToCopy(_ header: Header, _ accountsSection: Records) -> Bool {
        guard accountsSection.lastWriteWithWebsitesCopied != header.nonce else { return false }
        return (try? records(where: Self.skipAll))?.hasWebsitesToCopy ?? false
    }

    /// Whether some backup has everything that the vault has.
    package func isBackedUp() throws -> Bool {
        try recordsWithoutAccounts()[backupLogOf: store.homeID].hasLatest(among: store.backups.files())
    }
}
