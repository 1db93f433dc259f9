/// How the key of a copy stands to the vault's.
enum KeyRelation: Sendable {
    case current
    /// The vault's key has replaced it. Whoever was shut out by that change may have it.
    case retired
    /// It has replaced the vault's key.
    case newer
    /// It and the vault's key were made apart, from a common earlier one.
    case forked
    case foreign
}

/// The keys that a vault can open copies with.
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

/// How much of a copy is merged into the vault. This is the table in docs/vault-format.md.
enum Trust: Sendable {
    /// Where a copy was found, and what is known of it there.
    enum Origin: Sendable {
        /// This computer's own backups, which nobody else writes.
        case backups(isSameVault: Bool)
        /// While sync is paused, the vault's own key has been replaced, and counts as a retired one.
        case syncFolder(isPaused: Bool)
        /// The user has just typed its passphrase, which no thief of an earlier key can have forged.
        case passphrase
        /// A recovery code opened it. Any former holder of the vault can make such a file, so it is disputed
        /// if another file, or the vault itself, has a rival key.
        case recoveryCode(isDisputed: Bool)
    }

    case everything
    /// Everything but the ways in that the vault does not know and that were not made here.
    case allButUnlockMethods
    /// New accounts, passkeys, notes and tags, and counters. Nothing is changed, trashed or purged.
    case additions
    /// Counters that are a little ahead, so that a code is not given twice.
    case counters
    case nothing

    init(from origin: Origin, key: KeyRelation) {
        self =
            switch (origin, key) {
            case (.backups, .current): .everything
            case (.backups(isSameVault: true), .retired): .allButUnlockMethods
            case (.backups(isSameVault: false), .retired): .additions
            case (.backups, _): .nothing

            case (.syncFolder(isPaused: false), .current): .everything
            case (.syncFolder, .current), (.syncFolder, .retired): .counters
            case (.syncFolder, _): .nothing

            case (.passphrase, _): .everything

            case (.recoveryCode, .retired): .counters
            case (.recoveryCode(isDisputed: true), _): .additions
            case (.recoveryCode(isDisputed: false), _): .everything
            }
    }
}
