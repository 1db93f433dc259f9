import FobLinux
import FobOTP
import FobUnicode

extension RecordKind {
    package static let account = RecordKind("account", flags: .withAccounts)
}

/// An entry in a vault.
@dynamicMemberLookup
package struct Account: Hashable, Sendable {
    package var id: RecordID { duplicateIDs.reduce(firstID, min) }
    /// Every record that it stands for. The same import on two devices makes twins.
    package var ids: [RecordID] { [firstID] + duplicateIDs }
    package internal(set) var details: AccountDetails
    package private(set) var addedAt: UnixTime
    package let trashedAt: UnixTime?
    private(set) var order: UInt64

    private let firstID: RecordID
    private var duplicateIDs: [RecordID] = []
    private var noteRevisions: [String]

    package static let countLimit = 20_000

    package subscript<Value>(dynamicMember keyPath: KeyPath<AccountDetails, Value>) -> Value {
        details[keyPath: keyPath]
    }

    /// `nil` if the record holds no generator that this release knows.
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

    mutating func absorb(duplicate twin: Account) {
        duplicateIDs += twin.ids
        (order, addedAt) = (min(order, twin.order), min(addedAt, twin.addedAt))
        noteRevisions += twin.noteRevisions
        details.note = Self.note(from: noteRevisions)
        details.tags = Set(details.tags + twin.tags).sorted()
        details.isFavorite = details.isFavorite || twin.isFavorite
    }

    /// The folded issuer, name and tags, a line each.
    static func searchKey(of record: Record) -> String {
        guard !record.isPurged else { return "" }
        let parts =
            [record[text: AccountField.issuer], record[text: AccountField.name]]
            + record.members(AccountField.tag)
        return parts.map(\.searchFolded).joined(separator: "\n")
    }

    /// Revisions written at the same time on different devices all show.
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
    /// Followed by the tag.
    static let tag = "tag:"
    /// Followed by a random name for the revision.
    static let note = "note:"
}
