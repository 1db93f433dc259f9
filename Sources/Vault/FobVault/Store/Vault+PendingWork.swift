import FobLinux
import FobText

extension Vault {
    /// Finishes what is left to do, if anything is: merges backups that the vault lacks, brings them up to date
    /// after an interrupted change, erases what has been held for long enough, and passes on notices.
    ///
    /// The vault can be read without any of that, so trouble is not thrown. The next change meets it again.
    package func finishPendingWork() {
        guard let header = try? store.read(.header).header, let records = try? settingsRecords() else {
            return
        }
        let files = store.backups.files()
        let log = records[backupLogOf: store.homeID]
        let hasUnknownBackup = files.contains {
            let isOurs = $0.header.keyID == header.keyID || header.claimsToRetire($0.header.keyID)
            return isOurs ? !log.knows($0.header) : $0.header.retires(key)
        }
        guard hasUnknownBackup || !log.hasLatest(among: files) || hasReminders(in: records) else { return }
        do {
            try write { _ in }
        } catch let failure as Failure where failure.isAboutStaleKey {
            store.warn(failure.message)
        } catch {}
    }

    /// Whether ``finishPendingWork()`` has something to tell or to erase, by the result of ``settingsRecords()``.
    package func hasReminders(in records: Records) -> Bool {
        let hasNotices = store.isAttended && !records.pendingNotices.isEmpty
        return hasNotices || records.nextErasure.map { $0 <= store.clock.now } == true
    }

    /// Whether a backup has all that the vault has.
    package func isBackedUp() throws -> Bool {
        try settingsRecords()[backupLogOf: store.homeID].hasLatest(among: store.backups.files())
    }
}
