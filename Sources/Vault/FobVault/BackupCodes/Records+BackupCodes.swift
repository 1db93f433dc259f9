import FobOTP
import FobText

extension Records {
    /// The codes in the order in which they were added. Show them only to a user who has just authenticated.
    package func backupCodes(of owner: BackupCodeOwner) -> [BackupCode] {
        let uses = recordsSharingUses(with: owner).flatMap { self[$0.kind, $0.id].usedBackupCodes }
        return backupCodes(in: owner.kind, ids: owner.ids, used: Set(uses))
    }

    /// Everything that an export holds of these accounts, with their icons and backup codes.
    package func completeDetails(of chosen: [Account]) -> [AccountDetails] {
        let hasCodes = chosen.contains { $0.backupCodeCount.total > 0 }
        let used = hasCodes ? usedBackupCodes(of: accounts.all) : [:]
        return chosen.map { account in
            var details = detailsWithIcon(of: account)
            details.backupCodes = backupCodes(
                in: .account, ids: account.ids, used: used[account.generator.secret] ?? [])
            return details
        }
    }

    /// Stores a site's codes, and returns how many of them are new. A code that was used stays used.
    ///
    /// - Parameter replacing: Whether to remove the codes that are there, as a site does when it makes new ones.
    @discardableResult
    package mutating func addBackupCodes(
        _ codes: [BackupCode], to owner: BackupCodeOwner, replacing: Bool = false
    ) throws -> Int {
        let owner = try refreshed(owner)
        let old = backupCodes(of: owner)
        guard ((replacing ? [] : old) + codes).withoutRepeats.count <= BackupCode.countLimit else {
            throw Failure(
                "An account can have at most \(BackupCode.countLimit) backup codes.", code: .limitExceeded,
                remedy: BackupCodeRemedy.replaceOldCodes)
        }
        change(owner) { record in
            if replacing { record.removeBackupCodes() }
            record.addBackupCodes(codes)
            if case .keyAccount(_, let issuer, let name) = owner {
                record[text: AccountField.issuer] = issuer
                record[text: AccountField.name] = name
            }
        }
        return (old + codes).withoutRepeats.count - old.count
    }

    /// Marks the first unused code as used, and returns it. Show it only after the vault is saved.
    package mutating func spendBackupCode(of owner: BackupCodeOwner) throws -> BackupCode {
        let owner = try refreshed(owner)
        let codes = backupCodes(of: owner)
        guard !codes.isEmpty else { throw Failure.noBackupCodes(for: owner) }
        guard var code = codes.first(where: { !$0.isUsed }) else {
            throw Failure(
                "Every backup code of \(owner.label) is used.", code: .noBackupCodeLeft,
                remedy: BackupCodeRemedy.getNewCodes)
        }
        try setBackupCode(code, of: owner, used: true)
        code.isUsed = true
        return code
    }

    /// Strikes off one code, or undoes a mistaken use.
    package mutating func setBackupCode(_ code: BackupCode, of owner: BackupCodeOwner, used: Bool) throws {
        let owner = try refreshed(owner)
        if used {
            change(owner) { $0.markUsed(code.identity) }
        } else {
            for (kind, id) in recordsSharingUses(with: owner) { self[kind, id].markUnused(code.identity) }
        }
    }

    /// Makes a code unused again, and returns its number.
    ///
    /// - Parameter number: Counts from 1. Without it, the code is the last used one in the list.
    package mutating func undoUseOfBackupCode(of owner: BackupCodeOwner, number: Int? = nil) throws -> Int {
        let used = zip(1..., backupCodes(of: try refreshed(owner))).filter { $1.isUsed }
        guard let (found, code) = used.last(where: { number == nil || $0.0 == number }) else {
            throw Failure(
                "\(owner.label) has no such used backup code.", remedy: BackupCodeRemedy.chooseUsedCode)
        }
        try setBackupCode(code, of: owner, used: false)
        return found
    }

    package mutating func removeBackupCodes(of owner: BackupCodeOwner) throws {
        change(try refreshed(owner)) { $0.removeBackupCodes() }
    }

    /// Hands the codes over, when an account moves to a security key or is renamed there.
    package mutating func moveBackupCodes(from old: BackupCodeOwner, to new: BackupCodeOwner) throws {
        let codes = backupCodes(of: try refreshed(old))
        guard !codes.isEmpty, old.ids != new.ids else { return }
        try addBackupCodes(codes, to: new)
        try removeBackupCodes(of: old)
    }

    func backupCodes(in kind: RecordKind, ids: [RecordID], used: Set<BackupCode.Identity>) -> [BackupCode] {
        let listed = ids.sorted().flatMap { self[kind, $0].listedBackupCodes }
        guard !listed.isEmpty else { return [] }
        return listed.withoutRepeats.map { code in
            var code = code
            code.isUsed = used.contains(code.identity)
            return code
        }
    }

    /// The used codes, by the accounts' secrets.
    ///
    /// All records with one secret share their uses. So a code that one computer uses while another edits the
    /// account's parameters, which makes a new record, does not come back.
    func usedBackupCodes(of accounts: [Account]) -> [Secret: Set<BackupCode.Identity>] {
        var used: [Secret: Set<BackupCode.Identity>] = [:]
        for account in accounts {
            for code in account.ids.flatMap({ self[.account, $0].usedBackupCodes }) {
                used[account.generator.secret, default: []].insert(code)
            }
        }
        return used
    }

    /// Copies what only these accounts know to the records that outlive them, before they are purged.
    mutating func keepBackupCodes(of purged: [Account], among accounts: [Account]) {
        let purgedBySecret = Dictionary(grouping: purged, by: \.generator.secret)
        let affected = accounts.filter { purgedBySecret[$0.generator.secret] != nil }
        let used = usedBackupCodes(of: affected)
        for account in affected {
            for code in used[account.generator.secret] ?? [] { change(account) { $0.markUsed(code) } }
            // A change of parameters leaves codes behind if release 0.1.0 makes it, or if they arrive later by sync.
            // They are outdated only if the user has removed or replaced a list since.
            guard account.trashedAt == nil,
                !account.ids.contains(where: { self[.account, $0].hasRemovedBackupCodes })
            else { continue }
            let earlierIDs = purgedBySecret[account.generator.secret]?.flatMap(\.ids) ?? []
            let codes = backupCodes(in: .account, ids: earlierIDs, used: [])
            change(account) { $0.addBackupCodes(codes) }
        }
        for owner in keyAccountsWithBackupCodes {
            let codes = backupCodes(of: owner)
            change(owner) { $0.addBackupCodes(codes) }
        }
    }

    private func recordsSharingUses(with owner: BackupCodeOwner) -> [(kind: RecordKind, id: RecordID)] {
        let own = owner.ids.map { (owner.kind, $0) }
        guard case .account(let account) = owner else {
            // Another computer can use a code before it learns that the list has moved to a key, or to a new name.
            return own
                + [RecordKind.account, .keyBackupCodes].flatMap { kind in
                    unpurged(kind).filter { $1.hasRemovedBackupCodes }.map { (kind, $0.id) }
                }
        }
        guard hasList(account) else { return own }
        return unpurged(.account).filter { _, record in
            guard !record.usedBackupCodes.isEmpty, let otp = record[AccountField.otp] else { return false }
            return (try? Generator(stored: otp, counter: 0))?.secret == account.generator.secret
        }.map { (.account, $0.id) }
    }

    private func hasList(_ account: Account) -> Bool {
        account.ids.contains { !self[.account, $0].listedBackupCodes.isEmpty }
    }

    private func refreshed(_ owner: BackupCodeOwner) throws -> BackupCodeOwner {
        guard case .account(let account) = owner else { return owner }
        return .account(try refreshed(account))
    }

    private mutating func change(_ owner: BackupCodeOwner, _ change: (inout Record) -> Void) {
        for id in owner.ids { change(&self[owner.kind, id]) }
    }
}

extension Failure {
    package static func noBackupCodes(for owner: BackupCodeOwner) -> Failure {
        Failure(
            "\(owner.label) has no backup codes.", code: .noBackupCodeLeft, remedy: BackupCodeRemedy.addCodes)
    }
}
