import FobSupport

/// The vault as it was after one change.
package struct Backup: Hashable, Sendable {
    package let path: Path
    package let time: UnixTime
    /// Rises with each backup, so that their order survives a wrong clock.
    let number: UInt32

    private static let suffix = ".fob"

    init(in folder: Path, time: UnixTime, number: UInt32) {
        path = folder / "\(TimeText.compact(time))-\(number)\(Self.suffix)"
        self.time = time
        self.number = number
    }

    init?(path: Path) {
        let parts = path.name.dropLast(Self.suffix.count).split(separator: "-")
        guard parts.count == 2, let time = TimeText.parse(String(parts[0])), let number = UInt32(parts[1])
        else {
            return nil
        }
        self.init(in: path.parent, time: time, number: number)
        guard self.path.name == path.name else { return nil }
    }

    package var name: String { String(path.name.dropLast(Self.suffix.count)) }

    /// What is wrong with the file, as far as can be told without a key. Completes "The file …".
    package var problem: String? {
        do {
            _ = try VaultFile(path: path).header.cost()
            return nil
        } catch {
            return VaultError.cause(of: error)
        }
    }

    fileprivate var header: Header? { try? VaultFile(path: path, extent: .header).header }
}

/// The folder of automatic backups. Each is a complete vault file.
package struct Backups: Sendable {
    package let folder: Path

    /// Newest first.
    package func all() throws -> [Backup] {
        try folder.children().compactMap(Backup.init).sorted { ($0.number, $0.time) > ($1.number, $1.time) }
    }

    package var newestIntact: Backup? { try? all().first { $0.problem == nil } }

    /// `records` merged with the newest good backup, or `nil` if that adds nothing, as it should not.
    package func catchUp(_ records: Records, key: DataKey) -> Records? {
        guard
            var merged = try? all().lazy.compactMap({ try? VaultFile(path: $0.path).records(key: key) }).first
        else { return nil }
        merged.merge(records)
        return merged == records ? nil : merged
    }

    /// Backs up `records`, brings older backups to the current key, and thins them out.
    func add(_ records: Records, with keys: VaultKeys, at time: UnixTime) throws {
        try folder.makeFolder()
        let backup = Backup(in: folder, time: time, number: (try all().first?.number ?? 0) &+ 1)
        try VaultFile(sealing: records.shared, with: keys).write(to: backup.path, checkingWith: keys.dataKey)

        // On every write, so that a change of passphrase that was cut short gets finished.
        let keyID = keys.dataKey.id
        try reseal(with: keys, following: records) { $0.keyID != keyID }

        // A file that this vault cannot open may be someone's only copy of something, so it stays.
        let own = try all().filter { $0.header?.keyID == keyID }
        for surplus in Set(own).subtracting(Retention.keepers(among: own)) { try surplus.path.remove() }
    }

    /// Seals backups again with the vault's present keys and slots, and without what it has purged.
    func reseal(
        with keys: VaultKeys, following current: Records, where isDue: (Header) -> Bool = { _ in true }
    ) throws {
        for backup in try all() {
            guard let header = backup.header, isDue(header),
                let key = current.key(for: header, current: keys.dataKey),
                var records = try? VaultFile(path: backup.path).records(key: key)
            else { continue }
            records.merge(current.shared.tombstones)
            records.merge(current.filter(\.holdsKeys))
            try VaultFile(sealing: records, with: keys).write(to: backup.path, checkingWith: keys.dataKey)
        }
    }
}
