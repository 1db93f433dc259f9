import FobLinux
import FobSession
import FobText
import FobVault

extension HeldRecord {
    package var json: JSON { account?.json ?? passkey?.json ?? ["id": id.description] }
}

extension [HeldRecord] {
    /// Says what other computers have purged, and how to undo that. The records must be in the order of
    /// ``Records/heldRecords``.
    package var purgeNotice: Message? {
        guard let first else { return nil }
        let list = map(\.label).formattedAsList(atMost: 10)
        let deadline = TimeFormat.localToTheMinute(first.expiresAt)
        return Message("Purged on another computer: \(list). Until \(deadline), that can be undone.")
            .suggesting(NoticeRemedy.restorePurged)
    }
}

extension Session {
    /// Finds what `query` means among the records that other computers have purged. Returns `nil` if none
    /// matches, or if something in the trash does.
    package func findHeld(_ query: Query, of records: Records) throws -> HeldRecord? {
        guard query.best(among: records.trashItems, by: \.subject).isEmpty else { return nil }
        let best = query.best(among: records.heldRecords) {
            $0.account.map(Query.Subject.init) ?? $0.passkey?.subject
        }
        guard !best.isEmpty else { return nil }
        let lines = best.map { "\($0.id.short)  \($0.label)" }
        return best[try chooseAccount(among: lines)]
    }
}
