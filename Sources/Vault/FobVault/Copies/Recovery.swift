import FobText

/// The files that a recovery code opens, and how far each is trusted. Nothing is written until
/// ``finish(passphrase:)``.
package struct Recovery: Sendable {
    /// The files that share one data key. The recovery code opens that key, and no other key that it
    /// opens has retired it.
    private struct Branch: Sendable {
        /// The first of the files that the code opened.
        let opened: OpenedCopy
        let copies: [VaultCopy]

        var key: DataKey { opened.keys.dataKey }
    }

    /// Whether the code has been replaced: some file has retired a key that the code opens, and the code does
    /// not open that file.
    package private(set) var isCodeReplaced = false

    private let store: VaultStore
    private let code: RecoveryCode
    private let others: [VaultCopy]
    private let isVaultReadable: Bool
    /// This computer's vault, or its newest backup if the vault is unreadable.
    private var ownCopy: OpenedCopy?
    private var branches: [Branch] = []

    /// Throws if the code cannot recover this home.
    ///
    /// - Parameter others: Sync files, and backups that the user saved.
    /// - Parameter withBackups: False only to see what `others` would give on a new computer.
    package init(
        of store: VaultStore, by code: RecoveryCode, vault: VaultFile?, others: [VaultCopy],
        withBackups: Bool = true
    ) throws {
        self.store = store
        self.code = code
        self.others = others
        isVaultReadable = vault != nil
        let backups = withBackups ? store.backups.files().filter(\.backup.isIntact).map(\.copy) : []
        let copies = (vault == nil ? [] : [VaultCopy(store.path)]) + backups + others
        try findBranches(among: copies)
        guard !branches.isEmpty else {
            throw Failure(
                "That is not this vault's recovery code. It may have been replaced or removed.",
                code: .wrongRecoveryCode
            )
        }
        ownCopy = try openOwnCopy(vault, backups: backups).map {
            $0.sharingMemory(with: branches.first?.opened.records)
        }
        let knownKeyIDs = Set(allKeys.map(\.id))
        isCodeReplaced = copies.compactMap(\.header).contains { [branches] header in
            let codeCannotOpen =
                !knownKeyIDs.contains(header.keyID) && header.dataKey(recoveryCode: code) == nil
            return codeCannotOpen && branches.contains { header.retires($0.key) }
        }
    }

    /// Merges what was found, retires every key that was found, and sets the passphrase.
    package func finish(passphrase: Passphrase) throws -> Vault {
        let trusted = trustedBranch
        guard let source = trusted?.opened ?? ownCopy ?? branches.first?.opened else {
            throw Failure("No vault file was found.")
        }
        if let ownCopy, try isReplaced(passphrase, ownCopy: ownCopy) { throw Vault.replacedPassphrase }
        let keys = try VaultKeys(vaultID: source.keys.vaultID, passphrase: passphrase, cost: store.cost)
        guard isVaultReadable, let ownCopy else {
            return try store.reinstate(with: keys, opening: allKeys) {
                try merge(into: &$0, trusting: trusted)
            }
        }
        try Vault(store: store, key: ownCopy.keys.dataKey).write(
            rekeyingTo: keys, readingBackupsWith: allKeys
        ) {
            try merge(into: &$0, trusting: trusted)
        } changing: { _ in
        }
        return Vault(store: store, key: keys.dataKey)
    }

    /// Whether a file is a copy of a vault that the code opens, or of one that has been merged into it.
    package func isRelated(_ copy: VaultCopy) -> Bool {
        guard let header = copy.header else { return false }
        return branches.contains { $0.opened.header.vaultID == header.vaultID }
            || allKeys.contains { $0.id == header.keyID }
    }

    /// The records that recovering would give, or `nil` if a file shows that the code has been revoked.
    package func preview() throws -> Records? {
        var merger = CopyMerger(
            isVaultReadable ? ownCopy?.records ?? Records() : Records(), home: store.homeID)
        try merge(into: &merger, trusting: trustedBranch)
        return merger.records.unlockMethod(for: code) == nil ? nil : merger.records
    }

    private var allKeys: [DataKey] { branches.flatMap(\.opened.allKeys) }

    /// The branch of this computer's vault, or else the only branch. It is `nil` if an attacker could have
    /// made any of them.
    private var trustedBranch: Branch? {
        if let ours = branches.first(where: { $0.key == ownCopy?.keys.dataKey }) { return ours }
        guard branches.count == 1, let only = branches.first else { return nil }
        // An attacker could delete the owner's file from the folder, so that a forged one is the only branch.
        // The branch must therefore have every key that is known to have replaced this computer's.
        let knownSuccessors = ownCopy.map { $0.records.successors(of: $0.keys.dataKey) } ?? []
        let hasEverySuccessor = Set(only.opened.allKeys.map(\.hexID)).isSuperset(of: knownSuccessors)
        return hasEverySuccessor ? only : nil
    }

    private mutating func findBranches(among copies: [VaultCopy]) throws {
        var seen: Set<DataKey> = []
        let keys = copies.compactMap { $0.header?.dataKey(recoveryCode: code) }.filter {
            seen.insert($0).inserted
        }
        var found: [Branch] = []
        for key in keys {
            let underKey = copies.filter { $0.header?.keyID == key.id }
            let withSlot = underKey.filter { $0.header?.dataKey(recoveryCode: code) != nil }
            if let opened = try withSlot.open(with: key) {
                found.append(
                    Branch(opened: opened.sharingMemory(with: found.first?.opened.records), copies: underKey))
            }
        }
        // Two computers that joined each other have retired each other's keys, and then neither is
        // superseded.
        branches = found.filter { branch in
            let isSuperseded = found.contains { other in
                other.opened.header.retires(branch.key) && !branch.opened.header.retires(other.key)
            }
            return !isSuperseded
        }
    }

    /// Decrypts this computer's vault, or else its newest backup. Throws if this home has replaced the code,
    /// or holds another vault.
    private func openOwnCopy(_ vault: VaultFile?, backups: [VaultCopy]) throws -> OpenedCopy? {
        func key(for header: Header) -> DataKey? { allKeys.first { $0.id == header.keyID } }
        if let vault, key(for: vault.header) == nil {
            throw Failure(
                Message("The vault in \(store.folder) has another recovery code.").suggesting(
                    PassphraseRemedy.useThatCodeOrMoveFolder),
                code: .recoveryCodeOfOtherVault, remedy: VaultRemedy.importMovedVault)
        }
        let unopened = backups.compactMap(\.header).filter { key(for: $0) == nil }
        let hasNewerBackups = unopened.contains { header in allKeys.contains(where: header.retires) }
        let isVaultMissingOrOlder =
            vault.map { vault in unopened.contains { $0.claimsToRetire(vault.header.keyID) } } ?? true
        if hasNewerBackups, isVaultMissingOrOlder {
            throw Failure(
                "The backups in \(store.folder) are newer than that recovery code.",
                code: .recoveryCodeReplaced, remedy: VaultRemedy.useNewerRecoveryCode)
        }
        if let vault, let key = key(for: vault.header) {
            return try store.explainingDamage { try OpenedCopy(vault, key: key) }
        }
        return try backups.first?.header.flatMap(key).flatMap(backups.open)
    }

    /// Whether `passphrase` is this computer's, and another computer has replaced it with a different one.
    private func isReplaced(_ passphrase: Passphrase, ownCopy: OpenedCopy) throws -> Bool {
        let successors = others.filter { $0.header?.retires(ownCopy.keys.dataKey) ?? false }
        let wasKeyReplacedElsewhere =
            !successors.isEmpty || !ownCopy.records.successors(of: ownCopy.keys.dataKey).isEmpty
        guard wasKeyReplacedElsewhere, try ownCopy.header.dataKey(passphrase: passphrase) != nil else {
            return false
        }
        // If the newer files open with it too, only the recovery code or a security key was changed.
        return try successors.open(with: passphrase) == nil
    }

    private func merge(into merger: inout CopyMerger, trusting trusted: Branch?) throws {
        // On a new disk, any of the files may be this computer's own.
        let isOwn = ownCopy == nil
        if let ownCopy, !isVaultReadable {
            merger.merge(
                ownCopy.records.backedUp, trusting: Trust(from: .backups(isSameVault: true), key: .current))
        }
        if let trusted {
            let trust = Trust(from: .recoveryCode(isDisputed: false), key: .current)
            if let ownCopy, ownCopy.keys.dataKey != trusted.key {
                merger.join(
                    trusted.opened.records.shared, keys: trusted.opened.keys, leaving: ownCopy.keys,
                    trusting: trust
                )
            }
            try forEachCopy(trusted.copies) { merger.merge($0, trusting: trust, wasStoredHere: isOwn) }
        }
        let disputed = branches.filter { $0.key != trusted?.key }
        try merge(disputed, into: &merger, isOwn: isOwn)
        if trusted == nil { removeDisputedUnlockMethods(in: &merger.records) }

        let retired = others.filter { copy in !branches.contains { $0.key.id == copy.header?.keyID } }
        try forEachCopy(retired) { copy in
            merger.merge(
                copy, trusting: Trust(from: .recoveryCode(isDisputed: false), key: .retired),
                wasStoredHere: isOwn)
            guard merger.records.lacksSomething(of: copy) else { return }
            merger.addNotice(
                "A file with an older passphrase has accounts or notes that the others lack.",
                remedy: .importOlderFiles
            )
        }
        for key in allKeys { merger.records.retire(key) }
        resolveTypedCode(in: &merger.records)
    }

    private func merge(_ disputed: [Branch], into merger: inout CopyMerger, isOwn: Bool) throws {
        let before = Set(merger.records.accounts.all.flatMap(\.ids))
        let trust = Trust(from: .recoveryCode(isDisputed: true), key: .forked)
        // Records that are active in any branch are merged first, so that none arrives as another branch's
        // trashed version.
        for includesTrash in [false, true] {
            try forEachCopy(disputed.flatMap(\.copies)) { copy in
                let part = copy.filterRecords { _, _, record in includesTrash || record.trashedAt == nil }
                merger.merge(part, trusting: trust, wasStoredHere: isOwn)
            }
        }
        guard !disputed.isEmpty else { return }
        let added = merger.records.accounts.active.filter { before.isDisjoint(with: $0.ids) }.map(\.label)
        merger.addNotice(
            "The files disagree on the passphrase. From the files that it could not verify, Fob added new items but ignored edits and purges."
                + (added.isEmpty || isOwn ? "" : " They added \(added.formattedAsList(atMost: 10)).")
        )
    }

    /// When no branch is trusted, an unlock method stays only if it is the typed code, was made here, or is
    /// in every branch.
    private func removeDisputedUnlockMethods(in records: inout Records) {
        func isInEveryBranch(_ method: UnlockMethod) -> Bool {
            branches.allSatisfy { $0.opened.records.hasUnpurged(.unlockMethod, method.id) }
        }
        for branch in branches {
            for method in branch.opened.records.unlockMethods where isInEveryBranch(method) {
                records[.unlockMethod, method.id].merge(branch.opened.records[.unlockMethod, method.id])
            }
        }
        let typedCodeID = records.unlockMethod(for: code)?.id
        for method in records.unlockMethods {
            let isTrusted =
                method.id == typedCodeID || records.isOwn(unlockMethod: method.id) || isInEveryBranch(method)
            if !isTrusted { records.revokeAsUntrusted(method) }
        }
    }

    /// The typed code keeps the id of its record, so that a revocation made elsewhere still applies to it.
    private func resolveTypedCode(in records: inout Records) {
        for copy in branches.map(\.opened.records) {
            guard let method = copy.unlockMethod(for: code), records.unlockMethod(for: code) == nil else {
                continue
            }
            records[.unlockMethod, method.id].merge(copy[.unlockMethod, method.id])
        }
        records.revokeDuplicatesOfRevokedMethods()
        if let method = records.unlockMethod(for: code) {
            if isCodeReplaced { records.revoke(method) } else { records.markAsOwn(method) }
        }
        if records.unlockMethod(for: code) == nil { records.needsNewRecoveryCode = true }
    }

    private func forEachCopy(_ copies: [VaultCopy], _ body: (Records) -> Void) throws {
        let keys = allKeys
        for copy in copies {
            guard let key = keys.first(where: { $0.id == copy.header?.keyID }),
                case .success(let opened) = try copy.open(with: key)
            else { continue }
            body(opened.records.shared)
        }
    }
}
