import FobText

/// What a recovery code opens, and how far each file is trusted. Making one writes nothing.
package struct Recovery: Sendable {
    /// The files under one key that no other opened key has replaced.
    private struct Branch: Sendable {
        let first: OpenedCopy
        let copies: [VaultCopy]

        var key: DataKey { first.keys.dataKey }
    }

    /// Whether there is a file that has replaced one of those that the code opens, and that it does not open.
    package private(set) var isCodeReplaced = false

    private let store: VaultStore
    private let code: RecoveryCode
    private let others: [VaultCopy]
    private let isVaultReadable: Bool
    /// This computer's vault, or else its newest backup.
    private var own: OpenedCopy?
    private var branches: [Branch] = []

    /// Throws if the code cannot recover this home.
    ///
    /// - Parameter others: Sync files and saved copies.
    /// - Parameter withBackups: False only to see what `others` would give on a new computer.
    package init(
        of store: VaultStore, by code: RecoveryCode, vault: VaultFile?, others: [VaultCopy],
        withBackups: Bool = true
    ) throws {
        self.store = store
        self.code = code
        self.others = others
        isVaultReadable = vault != nil
        let backups = (withBackups ? store.backups.files() : []).filter { $0.backup.isIntact }.map(
            \.copy)
        let copies = (vault == nil ? [] : [VaultCopy(store.path)]) + backups + others
        try findBranches(among: copies)
        guard !branches.isEmpty else {
            throw Failure(
                "That is not this vault's recovery code. Only the newest one works.", code: .wrongRecoveryCode
            )
        }
        own = try openOwn(vault, backups: backups)
        let opened = Set(allKeys.map(\.id))
        isCodeReplaced = copies.compactMap(\.header).contains { [branches] header in
            !opened.contains(header.keyID) && header.dataKey(recoveryCode: code) == nil
                && branches.contains { header.retires($0.key) }
        }
    }

    /// Merges what was found, retires every key that was found, and sets the passphrase.
    package func finish(passphrase: Passphrase) throws -> Vault {
        let trusted = trustedBranch
        guard let lead = trusted?.first ?? own ?? branches.first?.first else {
            throw Failure("Nothing was found.")
        }
        if let own, try isReplaced(passphrase, own: own) { throw Vault.replacedPassphrase }
        let keys = try VaultKeys(vaultID: lead.keys.vaultID, passphrase: passphrase, cost: store.cost)
        guard isVaultReadable, let own else {
            return try store.reinstate(with: keys, opening: allKeys) {
                try merge(into: &$0, trusting: trusted)
            }
        }
        try Vault(store: store, key: own.keys.dataKey).write(under: keys, opening: allKeys) {
            try merge(into: &$0, trusting: trusted)
        } changing: { _ in
        }
        return Vault(store: store, key: keys.dataKey)
    }

    /// Whether a file is a copy of a vault that the code opens, or of one that has been merged into it.
    package func isRelated(_ copy: VaultCopy) -> Bool {
        guard let header = copy.header else { return false }
        return branches.contains { $0.first.header.vaultID == header.vaultID }
            || allKeys.contains { $0.id == header.keyID }
    }

    /// The records that recovering would give, or `nil` if a file shows that the code has been revoked.
    package func preview() throws -> Records? {
        var catchUp = CopyMerger(isVaultReadable ? own?.records ?? Records() : Records(), home: store.homeID)
        try merge(into: &catchUp, trusting: trustedBranch)
        return catchUp.records.unlockMethod(for: code) == nil ? nil : catchUp.records
    }

    private var allKeys: [DataKey] { branches.flatMap(\.first.allKeys) }

    /// This computer's own branch, or else the only one. None if a thief could have made any of them.
    private var trustedBranch: Branch? {
        if let ours = branches.first(where: { $0.key == own?.keys.dataKey }) { return ours }
        guard branches.count == 1, let only = branches.first else { return nil }
        // Deleting the owner's file from the folder must not make a thief's the only one.
        let awaited = own.map { $0.records.successors(of: $0.keys.dataKey) } ?? []
        return Set(only.first.allKeys.map(\.hexID)).isSuperset(of: awaited) ? only : nil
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
            if let first = try withSlot.open(with: key) {
                found.append(Branch(first: first, copies: underKey))
            }
        }
        // Two computers that joined each other have replaced each other's keys, and then neither is behind.
        branches = found.filter { branch in
            !found.contains { $0.first.header.retires(branch.key) && !branch.first.header.retires($0.key) }
        }
    }

    /// Throws if this home has moved on from the code, or is another vault's.
    private func openOwn(_ vault: VaultFile?, backups: [VaultCopy]) throws -> OpenedCopy? {
        func key(for header: Header) -> DataKey? { allKeys.first { $0.id == header.keyID } }
        if let vault, key(for: vault.header) == nil {
            throw Failure(
                "The vault in \(store.folder) has another recovery code. Use that one. If yours is newer, or is another vault's, move that folder away and try again.",
                code: .recoveryCodeOfOtherVault, remedy: VaultRemedy.importMovedVault)
        }
        let unopened = backups.compactMap(\.header).filter { key(for: $0) == nil }
        let isBehindBackups = unopened.contains { header in allKeys.contains(where: header.retires) }
        if isBehindBackups,
            vault == nil || unopened.contains(where: { $0.claimsToRetire(vault?.header.keyID ?? []) })
        {
            throw Failure(
                "The backups in \(store.folder) are newer than that recovery code.",
                code: .recoveryCodeReplaced, remedy: VaultRemedy.useNewerRecoveryCode)
        }
        if let vault, let key = key(for: vault.header) {
            return try store.explainingDamage { try OpenedCopy(vault, key: key) }
        }
        return try backups.first?.header.flatMap(key).flatMap(backups.open)
    }

    /// Whether `passphrase` is this computer's, and another has moved on from it to one that is not the same.
    private func isReplaced(_ passphrase: Passphrase, own: OpenedCopy) throws -> Bool {
        let successors = others.filter { $0.header?.retires(own.keys.dataKey) == true }
        let isPaused = !successors.isEmpty || !own.records.successors(of: own.keys.dataKey).isEmpty
        return try isPaused && own.header.dataKey(passphrase: passphrase) != nil
            && successors.open(with: passphrase) == nil
    }

    private func merge(into catchUp: inout CopyMerger, trusting trusted: Branch?) throws {
        // On a new disk, any of the files may be this computer's own.
        let isOwn = own == nil
        if let own, !isVaultReadable {
            catchUp.merge(
                own.records.backedUp, trusting: Trust(from: .backups(isSameVault: true), key: .current))
        }
        if let trusted {
            let trust = Trust(from: .recoveryCode(isDisputed: false), key: .current)
            if let own, own.keys.dataKey != trusted.key {
                catchUp.join(
                    trusted.first.records.shared, keys: trusted.first.keys, leaving: own.keys, trusting: trust
                )
            }
            try forEachCopy(trusted.copies) { catchUp.merge($0, trusting: trust, isOwn: isOwn) }
        }
        let disputed = branches.filter { $0.key != trusted?.key }
        try merge(disputed, into: &catchUp, isOwn: isOwn)
        if trusted == nil { removeDisputedUnlockMethods(in: &catchUp.records) }

        let retired = others.filter { copy in !branches.contains { $0.key.id == copy.header?.keyID } }
        try forEachCopy(retired) { copy in
            catchUp.merge(
                copy, trusting: Trust(from: .recoveryCode(isDisputed: false), key: .retired), isOwn: isOwn)
            guard catchUp.records.lacksSomething(of: copy) else { return }
            catchUp.addNotice(
                "A file with an older passphrase has accounts or notes that the others lack.",
                remedy: .importOlderFiles
            )
        }
        for key in allKeys { catchUp.records.retire(key) }
        resolveTypedCode(in: &catchUp.records)
    }

    private func merge(_ disputed: [Branch], into catchUp: inout CopyMerger, isOwn: Bool) throws {
        let before = Set(catchUp.records.accounts.all.flatMap(\.ids))
        let trust = Trust(from: .recoveryCode(isDisputed: true), key: .forked)
        // What is in use in any branch comes first, so that it does not arrive by way of another branch's trash.
        for takesTrash in [false, true] {
            try forEachCopy(disputed.flatMap(\.copies)) { copy in
                let part = copy.filterRecords { _, _, record in takesTrash || record.trashedAt == nil }
                catchUp.merge(part, trusting: trust, isOwn: isOwn)
            }
        }
        guard !disputed.isEmpty else { return }
        let added = catchUp.records.accounts.active.filter { before.isDisjoint(with: $0.ids) }.map(\.label)
        catchUp.addNotice(
            "The files disagree on the passphrase, so from those in doubt Fob took additions only, and no purge or edit."
                + (added.isEmpty || isOwn ? "" : " They added \(added.formattedAsList(atMost: 10)).")
        )
    }

    /// With no branch to trust, a way in stays only if it was made here or every branch has it.
    private func removeDisputedUnlockMethods(in records: inout Records) {
        for branch in branches {
            for slot in branch.first.records.unlockMethods
            where branches.allSatisfy({ $0.first.records.hasUnpurged(.unlockMethod, slot.id) }) {
                records[.unlockMethod, slot.id].merge(branch.first.records[.unlockMethod, slot.id])
            }
        }
        let typed = records.unlockMethod(for: code)?.id
        for slot in records.unlockMethods where slot.id != typed && !records.isOwn(unlockMethod: slot.id) {
            if !branches.allSatisfy({ $0.first.records.hasUnpurged(.unlockMethod, slot.id) }) {
                records.distrust(slot)
            }
        }
    }

    /// The typed code keeps its slot's id, so that a revocation made elsewhere still reaches it.
    private func resolveTypedCode(in records: inout Records) {
        for copy in branches.map(\.first.records) {
            guard let slot = copy.unlockMethod(for: code), records.unlockMethod(for: code) == nil else {
                continue
            }
            records[.unlockMethod, slot.id].merge(copy[.unlockMethod, slot.id])
        }
        records.revokeDuplicatesOfRevokedMethods()
        if let slot = records.unlockMethod(for: code) {
            if isCodeReplaced { records.revoke(slot) } else { records.markAsOwn(slot) }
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
