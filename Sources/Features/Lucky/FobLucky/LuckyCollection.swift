import FobLinux
import FobText
import FobVault

/// The collection: a page for every kind, with the codes that have been caught.
package struct LuckyCollection: Equatable, Sendable {
    package struct Catch: Equatable, Sendable {
        package let code: String
        package let time: UnixTime
        /// `nil` once it has been purged.
        package let account: Account?

        package var accountLabel: String { account?.label ?? "an account that is gone" }
    }

    package struct Page: Equatable, Sendable {
        package let kind: PatternKind
        /// Newest first. None makes the page a gap.
        package let catches: [Catch]

        package var json: JSON {
            kind.json.adding([
                "caught": catches.map { caught -> JSON in
                    [
                        "code": caught.code, "time": caught.time, "issuer": caught.account?.issuer,
                        "name": caught.account?.name,
                    ]
                }
            ])
        }
    }

    package let pages: [Page]

    package init(_ records: Records) {
        let accounts = records.accounts.all.byID
        let catches = records.unpurged(.catch).map { _, record in
            Catch(
                code: record[text: "code"], time: record[number: "time"] ?? 0,
                account: RecordID(record[text: "account"]).flatMap { accounts[$0] })
        }
        let byKind = Dictionary(grouping: catches.sorted { $0.time > $1.time }) { PatternKind(of: $0.code) }
        pages = PatternKind.all.map { Page(kind: $0, catches: byKind[$0] ?? []) }
    }
}

extension [LuckyCollection.Page] {
    /// `3 of 29`.
    package var score: String { "\(count { !$0.catches.isEmpty }) of \(count)" }
}

extension RecordKind {
    fileprivate static let `catch` = RecordKind("catch")
}

extension Records {
    /// Returns false if it was there already.
    @discardableResult
    mutating func collect(_ sighting: LuckyMatch) -> Bool {
        // The id follows from the code and its time, so two computers that catch it make one record.
        let id = RecordID(high: sighting.time, low: UInt64("1" + sighting.code) ?? 0)
        guard self[.catch, id].fields.isEmpty else { return false }
        self[.catch, id][text: "code"] = sighting.code
        self[.catch, id][number: "time"] = sighting.time
        self[.catch, id][text: "account"] = sighting.account.id.description
        return true
    }
}
