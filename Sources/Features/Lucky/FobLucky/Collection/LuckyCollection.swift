import FobLinux
import FobText
import FobVault

/// The lucky codes that the user has collected, with a page for every kind.
package struct LuckyCollection: Equatable, Sendable {
    /// One code that was collected.
    package struct CollectedCode: Equatable, Sendable {
        package let code: String
        package let time: UnixTime
        /// The account that showed the code, or `nil` if it has been purged.
        package let account: Account?

        package var accountLabel: String { account?.label ?? "Deleted account" }

        fileprivate var json: JSON {
            ["code": code, "time": time, "issuer": account?.issuer, "name": account?.name]
        }
    }

    package struct Page: Equatable, Sendable {
        package let kind: PatternKind
        /// The codes of this kind, newest first. It is empty until one is collected.
        package let collectedCodes: [CollectedCode]

        package var json: JSON { kind.json.adding(["caught": collectedCodes.map(\.json)]) }
    }

    package let pages: [Page]

    package init(_ records: Records) {
        let accounts = records.accounts.all.byID
        let collectedCodes = records.unpurged(.collectedCode).map { _, record in
            CollectedCode(
                code: record[text: "code"], time: record[number: "time"] ?? 0,
                account: RecordID(record[text: "account"]).flatMap { accounts[$0] })
        }
        let byKind = Dictionary(grouping: collectedCodes.sorted { $0.time > $1.time }) {
            PatternKind(of: $0.code)
        }
        pages = PatternKind.all.map { Page(kind: $0, collectedCodes: byKind[$0] ?? []) }
    }
}

extension [LuckyCollection.Page] {
    /// How many of these kinds have been collected at least once.
    package var collectedCount: Int { count { !$0.collectedCodes.isEmpty } }

    /// A label such as "3 of 29".
    package var score: String { "\(collectedCount) of \(count)" }
}

extension RecordKind {
    fileprivate static let collectedCode = RecordKind("catch")
}

extension Records {
    /// Adds a code to the collection, and returns false if it was there already.
    @discardableResult
    mutating func collect(_ match: LuckyMatch) -> Bool {
        // The id is made from the code and its time, so two computers that collect one code make the same record.
        // The leading 1 preserves the code's leading zeros.
        let id = RecordID(high: match.time, low: UInt64("1" + match.code) ?? 0)
        guard self[.collectedCode, id].fields.isEmpty else { return false }
        self[.collectedCode, id][text: "code"] = match.code
        self[.collectedCode, id][number: "time"] = match.time
        self[.collectedCode, id][text: "account"] = match.account.id.description
        return true
    }
}
