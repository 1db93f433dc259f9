import FobLinux

/// A file that is, or was meant to be, a copy of a vault: a backup, a sync file or a saved copy.
package struct VaultCopy: Sendable {
    package let path: Path
    let headerResult: Result<Header, any Error>
    private let budget: TimeBudget

    /// Reads the header alone. Whatever is read later is charged to `budget`.
    package init(_ path: Path, budget: TimeBudget = .unlimited) {
        self.path = path
        self.budget = budget
        headerResult = Result { try VaultFile(path: path, scope: .header).header }
    }

    /// `nil` if it cannot be read.
    package var header: Header? { try? headerResult.get() }

    var isOfNewerFormat: Bool {
        if case .failure(VaultError.newerFormat) = headerResult { true } else { false }
    }

    /// The device that a sync file is named after. A sync program's conflict copy has none.
    var device: RecordID? {
        path.fileExtension == "fob" ? RecordID(String(path.name.dropLast(".fob".count))) : nil
    }

    /// Trouble with the file is the result. Only running out of time is thrown, as that says nothing of the file.
    func open(with key: DataKey) throws -> Result<OpenedCopy, any Error> {
        let reading = try budget.spend { [path] in Result { try VaultFile(path: path) } }
        return reading.flatMap { file in Result { try OpenedCopy(file, key: key) } }
    }
}

/// A copy of a vault, decrypted.
package struct OpenedCopy: Sendable {
    let header: Header
    let keys: VaultKeys
    package internal(set) var records: Records

    package init(_ file: VaultFile, key: DataKey) throws {
        header = file.header
        keys = try VaultKeys(of: file.header, dataKey: key)
        records = try file.records(key: key)
    }

    /// Its own key and those that it has replaced.
    var allKeys: [DataKey] { [keys.dataKey] + records.retiredKeys }
}

extension [VaultCopy] {
    /// The latest of these files that `passphrase` opens.
    package func open(with passphrase: Passphrase) throws -> OpenedCopy? {
        // Each try costs a key derivation, so a folder of strangers' files gets only so many.
        var tried: [(slot: KeySlot, key: DataKey?)] = []
        for copy in latestKeysFirst {
            guard let header = copy.header, let slot = try? header.passphraseSlot(),
                (try? header.cost()) != nil
            else { continue }
            if !tried.contains(where: { $0.slot == slot }), tried.count < 12 {
                tried.append((slot, try header.dataKey(passphrase: passphrase)))
            }
            guard let key = tried.first(where: { $0.slot == slot })?.key else { continue }
            if case .success(let opened) = try copy.open(with: key) { return opened }
        }
        return nil
    }

    /// The first of these files that is intact and under `key`.
    func open(with key: DataKey) throws -> OpenedCopy? {
        for copy in self where copy.header?.keyID == key.id {
            if case .success(let opened) = try copy.open(with: key) { return opened }
        }
        return nil
    }

    private var latestKeysFirst: [VaultCopy] {
        let headers = compactMap(\.header)
        let ranked = map { copy in
            (copy: copy, laterCount: headers.count { $0.claimsToRetire(copy.header?.keyID ?? []) })
        }
        return ranked.sorted { $0.laterCount < $1.laterCount }.map(\.copy)
    }
}
