import FobLinux
import FobOTP
import FobUnicode

extension RecordKind {
    package static let account = RecordKind("account", flags: .withAccounts)
}

/// An account that is stored in a vault.
@dynamicMemberLookup
package struct Account: Hashable, Sendable {
    package var id: RecordID { duplicateIDs.reduce(firstID, min) }
    /// The ids of all the records that make up this account. The same import on two devices makes duplicate
    /// records, which are shown as one account.
    package var ids: [RecordID] { [firstID] + duplicateIDs }
    package internal(set) var details: AccountDetails
    package private(set) var addedAt: UnixTime
    package let trashedAt: UnixTime?
    package internal(set) var backupCodeCount = BackupCodeCount([])
    private(set) var order: UInt64

    private let firstID: RecordID
    private var duplicateIDs: [RecordID] = []
    private var noteRevisions: [String]

    package static let countLimit = 20_000

    package subscript<Value>(dynamicMember keyPath: KeyPath<AccountDetails, Value>) -> Value {
        details[keyPath: keyPath]
    }

    /// Returns `nil` if the record holds no generator that this release knows.
    init?(id: RecordID, record: Record, counter: UInt64) {
        guard let otp = record[AccountField.otp],
            let generator = try? Generator(stored: otp, counter: counter)
        else {
            return nil
        }
        firstID = id
        addedAt = record[number: AccountField.added] ?? 0
        trashedAt = record.trashedAt
        order = record[number: AccountField.order] ?? 0
        noteRevisions = record.members(AccountField.note).map { record[text: AccountField.note + $0] }
        details = AccountDetails(
            issuer: record[text: AccountField.issuer], name: record[text: AccountField.name],
            generator: generator)
        details.note = Self.note(from: noteRevisions)
        details.tags = record.members(AccountField.tag)
        details.isFavorite = record[flag: AccountField.favorite]
    }

    mutating func absorb(duplicate: Account) {
        duplicateIDs += duplicate.ids
        order = min(order, duplicate.order)
        addedAt = min(addedAt, duplicate.addedAt)
        noteRevisions += duplicate.noteRevisions
        details.note = Self.note(from: noteRevisions)
        details.tags = Set(details.tags + duplicate.tags).sorted()
        details.isFavorite = details.isFavorite || duplicate.isFavorite
    }

    /// The issuer, the name and the tags, each on its own line and folded for searching.
    static func searchKey(of record: Record) -> String {
        guard !record.isPurged else { return "" }
        let parts =
            [record[text: AccountField.issuer], record[text: AccountField.name]]
            + record.members(AccountField.tag)
        return parts.map(\.searchFolded).joined(separator: "\n")
    }

    /// Joins the revisions of a note, so that none is lost when two devices edit it at the same time.
    private static func note(from revisions: [String]) -> String {
        var seen: Set<String> = []
        return revisions.filter { seen.insert($0).inserted }.joined(separator: "\n\n")
    }
}

/// The names of an account record's fields.
enum AccountField {
    static let otp = "otp"
    static let counter = "counter"
    static let issuer = "issuer"
    static let name = "name"
    static let favorite = "favorite"
    static let order = "order"
    static let added = "added"
    /// This prefix is followed by the tag.
    static let tag = "tag:"
    /// This prefix is followed by a random name for the revision.
    static let note = "note:"
}
