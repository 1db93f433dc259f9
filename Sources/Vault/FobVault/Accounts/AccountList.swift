import FobOTP
import FobText

/// The accounts that a vault's records amount to.
package struct AccountList: Sendable {
    /// In the user's order.
    package let active: [Account]
    /// Most recently removed first.
    package let trashed: [Account]
    /// Records that this release cannot make codes from. They are kept as they are.
    package let unreadableCount: Int

    package var all: [Account] { active + trashed }

    private struct Identity: Hashable {
        let generator: Generator
        let issuer: String
        let name: String
        let isTrashed: Bool
    }

    fileprivate init(_ records: Records) {
        let living = records.unpurged(.account)
        let singles = living.compactMap {
            Account(id: $0, record: $1, counter: $1[counter: AccountField.counter])
        }
        unreadableCount = living.count - singles.count

        var highestCounters: [Secret: UInt64] = [:]
        for generator in singles.map(\.generator) {
            guard let counter = generator.counter else { continue }
            highestCounters[generator.secret] = max(counter, highestCounters[generator.secret] ?? 0)
        }

        var accounts: [Identity: Account] = [:]
        for var account in singles {
            if account.generator.counter != nil, let highest = highestCounters[account.generator.secret] {
                account.details.generator = account.generator.with(counter: highest)
            }
            let identity = Identity(
                generator: account.generator, issuer: account.issuer, name: account.name,
                isTrashed: account.trashedAt != nil)
            if accounts[identity]?.absorb(duplicate: account) == nil { accounts[identity] = account }
        }
        active = accounts.values.filter { $0.trashedAt == nil }.sorted {
            ($0.order, $0.id) < ($1.order, $1.id)
        }
        trashed = accounts.values.filter { $0.trashedAt != nil }
            .sorted { ($0.trashedAt ?? 0, $0.order, $0.id) > ($1.trashedAt ?? 0, $1.order, $1.id) }
    }
}

extension [Account] {
    /// The one that stands for that record.
    package subscript(id id: RecordID) -> Account? { first { $0.ids.contains(id) } }

    /// By the id of every record that they stand for.
    package var byID: [RecordID: Account] {
        Dictionary(flatMap { account in account.ids.map { ($0, account) } }) { first, _ in first }
    }
}

extension Records {
    package var accounts: AccountList { AccountList(self) }

    /// The account as it is now: another process may have changed it since it was chosen.
    func refreshed(_ account: Account) throws -> Account {
        let ids = Set(account.ids)
        let candidates = account.trashedAt == nil ? accounts.active : accounts.trashed
        guard let current = candidates.first(where: { !ids.isDisjoint(with: $0.ids) }) else {
            throw Failure(
                "The account was moved or removed meanwhile. Try again.", code: .noSingleMatch)
        }
        return current
    }

    mutating func change(_ account: Account, _ change: (inout Record) -> Void) {
        for id in account.ids { change(&self[.account, id]) }
    }
}
