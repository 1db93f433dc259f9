import FobOTP
import FobText

/// The accounts in a vault's records, with duplicate records combined.
package struct AccountList: Sendable {
    /// The accounts that are not in the trash, in the user's order.
    package let active: [Account]
    /// The accounts in the trash, with the most recently removed first.
    package let trashed: [Account]
    /// The number of records that this release cannot make codes from. They stay in the vault unchanged.
    package let unreadableCount: Int

    package var all: [Account] { active + trashed }

    /// Records that agree in all of these are duplicates of one account.
    private struct Identity: Hashable {
        let generator: Generator
        let issuer: String
        let name: String
        let isTrashed: Bool
    }

    fileprivate init(_ records: Records) {
        let accountRecords = records.unpurged(.account)
        let readable = accountRecords.compactMap {
            Account(id: $0, record: $1, counter: $1[counter: AccountField.counter])
        }
        unreadableCount = accountRecords.count - readable.count

        // HOTP records with the same secret share the highest of their counters, so that no code is used
        // twice.
        var highestCounters: [Secret: UInt64] = [:]
        for generator in readable.map(\.generator) {
            guard let counter = generator.counter else { continue }
            highestCounters[generator.secret] = max(counter, highestCounters[generator.secret] ?? 0)
        }

        var accounts: [Identity: Account] = [:]
        for var account in readable {
            if account.generator.counter != nil, let highest = highestCounters[account.generator.secret] {
                account.details.generator = account.generator.with(counter: highest)
            }
            let identity = Identity(
                generator: account.generator, issuer: account.issuer, name: account.name,
                isTrashed: account.trashedAt != nil)
            if accounts[identity] == nil {
                accounts[identity] = account
            } else {
                accounts[identity]?.absorb(duplicate: account)
            }
        }
        let usedCodes = records.usedBackupCodes(of: readable)
        let complete = accounts.values.map { account in
            var account = account
            account.details.sites = records.sites(of: account.ids)
            account.backupCodeCount = BackupCodeCount(
                records.backupCodes(
                    in: .account, ids: account.ids, used: usedCodes[account.generator.secret] ?? []))
            return account
        }
        active = complete.filter { $0.trashedAt == nil }.sorted {
            ($0.order, $0.id) < ($1.order, $1.id)
        }
        trashed = complete.filter { $0.trashedAt != nil }
            .sorted { ($0.trashedAt ?? 0, $0.order, $0.id) > ($1.trashedAt ?? 0, $1.order, $1.id) }
    }
}

extension [Account] {
    /// The account that the record with this id belongs to.
    package subscript(id id: RecordID) -> Account? { first { $0.ids.contains(id) } }

    /// The accounts, under the id of each of their records.
    package var byID: [RecordID: Account] {
        Dictionary(flatMap { account in account.ids.map { ($0, account) } }) { first, _ in first }
    }
}

extension Records {
    package var accounts: AccountList { AccountList(self) }

    /// Returns the account as it is now, because another process may have changed it since it was chosen.
    func refreshed(_ account: Account) throws -> Account {
        let ids = Set(account.ids)
        let candidates = account.trashedAt == nil ? accounts.active : accounts.trashed
        guard let current = candidates.first(where: { !ids.isDisjoint(with: $0.ids) }) else {
            throw Failure(
                "The account was moved or removed meanwhile.", code: .noSingleMatch,
                remedy: CommonRemedy.tryAgain)
        }
        return current
    }

    /// Applies `change` to each of the account's records.
    mutating func change(_ account: Account, _ change: (inout Record) -> Void) {
        for id in account.ids { change(&self[.account, id]) }
    }
}
