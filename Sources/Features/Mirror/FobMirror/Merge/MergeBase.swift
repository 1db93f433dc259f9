import FobText
import FobTransfer
import FobVault

/// The common ancestor of a three-way merge: digests of the values that Fob wrote into an entry.
///
/// It travels in the entry's custom data. A phone may save an old copy of the file with one edit, and against a
/// base in the vault all its old values would look like edits too.
///
/// Each base has a key of its own. When KeePassDX merges two copies of an entry, it takes the values of one and
/// the custom data of both, so under a fixed key a new base would end up beside old values.
struct MergeBase: Equatable {
    /// The item's revision in the vault that wrote the entry.
    let revision: UInt64
    private let entryID: RecordID
    private let digests: Set<Substring>

    static let keyPrefix = "Fob base "

    init(_ values: EntryValues, of entryID: RecordID, revision: UInt64) {
        self.revision = revision
        self.entryID = entryID
        digests = Set(values.all.map { Self.digest($0, of: entryID) })
    }

    init?(_ text: String, of entryID: RecordID) {
        let words = text.split(separator: " ")
        guard let revision = words.first.flatMap({ UInt64($0) }) else { return nil }
        self.revision = revision
        self.entryID = entryID
        digests = Set(words.dropFirst())
    }

    var text: String { ([String(revision)[...]] + digests.sorted()).joined(separator: " ") }

    var key: String { Self.keyPrefix + RecordID(derivedFrom: Array(text.utf8)).description }

    func contains(_ value: EntryValue) -> Bool { digests.contains(Self.digest(value, of: entryID)) }

    /// The entry's UUID is hashed too, so a base means nothing in a clone of its entry.
    private static func digest(_ value: EntryValue, of entryID: RecordID) -> Substring {
        let name = entryID.bytes + "\(value.field.rawValue)=\(value.text)".utf8
        return RecordID(derivedFrom: name).description.prefix(16)
    }
}

extension Entry {
    /// The bases of the item with this secret, oldest first. There are several after KeePassDX has merged.
    func bases(of secret: String) -> [MergeBase] {
        storedBases.map(\.base).filter { $0.contains(EntryValue(.secret, secret)) }.sorted {
            ($0.revision, $0.text) < ($1.revision, $1.text)
        }
    }

    var hasBase: Bool { !storedBases.isEmpty }

    /// Whether this is the entry's one base.
    func hasOnly(_ base: MergeBase) -> Bool {
        customData.filter { $0.key.hasPrefix(MergeBase.keyPrefix) }.map(\.value) == [base.text]
    }

    /// Replaces all the bases that the entry has.
    mutating func setBases(_ bases: [MergeBase]) {
        let stored = storedBases
        for (key, base) in stored where !bases.contains(base) { self[customData: key] = nil }
        for base in bases where !stored.contains(where: { $0.base == base }) {
            self[customData: base.key] = base.text
        }
    }

    private var storedBases: [(key: String, base: MergeBase)] {
        customData.filter { $0.key.hasPrefix(MergeBase.keyPrefix) }.compactMap { key, text in
            MergeBase(text, of: id).map { (key, $0) }
        }
    }
}
