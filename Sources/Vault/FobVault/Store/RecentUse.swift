import FobLinux
import FobOTP

/// The accounts whose codes were last used on this computer, in that order. It holds no times.
package struct RecentUse: Equatable, Sendable {
    private var places: [RecordID: Int] = [:]

    /// So many accounts are remembered, however large the vault is.
    package static let limit = 250

    /// - Parameter ids: The most recently used comes first.
    package init(_ ids: [RecordID] = []) {
        for (place, id) in ids.enumerated().reversed() { places[id] = place }
    }

    /// 0 for the account that was used last, and ``limit`` for one that is not remembered.
    package func place(of ids: [RecordID]) -> Int { ids.reduce(Self.limit) { min($0, places[$1] ?? $0) } }

    /// The items with the most recently used first. The unused ones keep their order.
    package func sorted<Item>(_ items: [Item], ids: (Item) -> [RecordID]) -> [Item] {
        items.map { (item: $0, place: place(of: ids($0))) }.sorted { $0.place < $1.place }.map(\.item)
    }
}

/// Recent use is in a small encrypted file, named `recent`. A missing or damaged one reads as empty.
extension Vault {
    private static let recentUseName = "recent"
    private static let idSize = 16

    package var recentUse: RecentUse {
        guard let file = readLocalFile(named: Self.recentUseName) else { return RecentUse() }
        return RecentUse(Self.ids(in: file.plaintext))
    }

    /// Notes that the user took a code of this account, which is in the vault or on a security key.
    ///
    /// This must never fail or delay a code. So errors are ignored, and the file is overwritten in place without
    /// waiting for the disk.
    package func recordUse(of id: RecordID) {
        let path = store.folder / Self.recentUseName
        guard path.status?.isFile ?? true else { return }
        try? path.withLock(timeout: 0.05) {
            let file = readLocalFile(named: Self.recentUseName)
            let earlier = file.map { Self.ids(in: $0.plaintext) } ?? []
            if earlier.first == id, file?.isUnderCurrentKey == true { return }
            let ids = ([id] + earlier.filter { $0 != id }).prefix(RecentUse.limit)
            // The padding keeps the file's size from changing, so each write covers all of the last one.
            let padding = [UInt8](repeating: 0, count: (RecentUse.limit - ids.count) * Self.idSize)
            let plaintext = Secret(ids.flatMap(\.bytes) + padding)
            try path.overwriteInPlace(with: encrypt(plaintext, forLocalFileNamed: Self.recentUseName))
        }
    }

    private static func ids(in plaintext: Secret) -> [RecordID] {
        var reader = ByteReader(plaintext)
        var ids: [RecordID] = []
        // The padding reads as the id that is all zeros.
        while let id = try? reader.id(), id != .only { ids.append(id) }
        return ids
    }
}
