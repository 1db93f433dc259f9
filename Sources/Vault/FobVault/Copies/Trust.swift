/// How much of a copy is merged into the vault. This is the table in docs/vault-format.md.
enum Trust: Sendable {
    /// Where a copy was found, and what is known of it there.
    enum Origin: Sendable {
        /// The copy is one of this computer's backups, which nobody else writes.
        case backups(isSameVault: Bool)
        /// The copy is in the sync folder. While sync is paused, the vault's own key has been replaced, and
        /// counts as a retired one.
        case syncFolder(isPaused: Bool)
        /// The user has just typed the copy's passphrase. An attacker who has only an earlier key cannot
        /// forge such a file.
        case passphrase
        /// A recovery code opened the copy. Anyone who once had the vault open can make such a file, so it is
        /// disputed if another file, or the vault itself, has a competing key.
        case recoveryCode(isDisputed: Bool)
    }

    case everything
    /// Everything is merged, except unlock methods that the vault does not know and that were not made here.
    case allButUnlockMethods
    /// New accounts, passkeys, notes and tags are merged, and so are counters. Nothing is changed, trashed or
    /// purged.
    case additions
    /// Only counters that are slightly ahead are merged, so that no code is used twice.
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
