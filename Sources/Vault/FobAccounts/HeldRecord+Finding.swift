import FobLinux
import FobSession
import FobText
import FobVault

extension HeldRecord {
    package var json: JSON { account?.json ?? passkey?.json ?? ["id": id.description] }
}

extension [HeldRecord] {
    /// Says what other computers have purged, and how to undo that. They are in the order of ``Records/heldRecords``.
    package var notice: String? {
        first.map {
            "Purged on another computer: \(map(\.label).formattedAsList(atMost: 10)). "
                + "Until \(TimeFormat.localToTheMinute($0.erasedAt)), 'fob backups restore latest --purged' undoes that."
        }
    }
}

extension Session {
    /// What `query` means among the things that other computers have purged. `nil` if it matches something in the trash.
    package func findHeld(_ query: Query, of records: Records) throws -> HeldRecord? {
        guard query.best(among: records.trashItems, by: \.subject).isEmpty else { return nil }
        let best = query.best(among: records.heldRecords) {
            $0.account.map(Query.Subject.init) ?? $0.passkey?.subject
        }
        guard !best.isEmpty else { return nil }
        let lines = best.map { "\($0.id.short)  \($0.label)" }
        return best[try choose("account", among: lines, advice: "Add a word, or use an id:")]
    }
}
