/// How the key of a copy is related to the vault's key.
enum KeyRelation: Sendable {
    case current
    /// The vault's key has replaced the copy's. Whoever was locked out by that change may still have the
    /// copy's key.
    case retired
    /// The copy's key has replaced the vault's.
    case newer
    /// The two keys were made separately, and replaced the same earlier key.
    case forked
    /// The copy belongs to another vault.
    case foreign
}

/// The current and retired keys of a vault, with which it can decrypt copies.
struct KeyHistory: Sendable {
    let vaultID: RecordID
    let current: DataKey
    private let retired: [[UInt8]: DataKey]

    init(vaultID: RecordID, current: DataKey, retired: [DataKey]) {
        self.vaultID = vaultID
        self.current = current
        self.retired = Dictionary(retired.map { ($0.id, $0) }) { first, _ in first }
    }

    init(of records: Records, keys: VaultKeys) {
        self.init(vaultID: keys.vaultID, current: keys.dataKey, retired: records.retiredKeys)
    }

    func key(for header: Header) -> DataKey? { header.keyID == current.id ? current : retired[header.keyID] }

    func relation(of header: Header) -> KeyRelation {
        if header.keyID == current.id { return .current }
        if retired[header.keyID] != nil { return .retired }
        if header.retires(current) { return .newer }
        return header.vaultID == vaultID ? .forked : .foreign
    }
}
