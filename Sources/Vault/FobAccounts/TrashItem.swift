import FobLinux
import FobSession
import FobText
import FobVault

/// An account or a passkey in the trash.
package enum TrashItem: Hashable, Sendable {
    case account(Account)
    case passkey(Passkey)

    package var id: RecordID {
        switch self {
        case .account(let account): account.id
        case .passkey(let passkey): passkey.id
        }
    }

    package var label: String {
        switch self {
        case .account(let account): account.label
        case .passkey(let passkey): "the passkey for \(passkey.label)"
        }
    }

    package var trashedAt: UnixTime {
        switch self {
        case .account(let account): account.trashedAt ?? 0
        case .passkey(let passkey): passkey.trashedAt ?? 0
        }
    }

    package var account: Account? { if case .account(let account) = self { account } else { nil } }
    package var passkey: Passkey? { if case .passkey(let passkey) = self { passkey } else { nil } }

    var subject: Query.Subject? { account.map(Query.Subject.init) ?? passkey?.subject }

    package var json: JSON { account?.json ?? passkey?.json ?? .null }

    /// The trashed accounts and passkeys, with the most recently removed first.
    package static func all(accounts: [Account], passkeys: [Passkey]) -> [TrashItem] {
        (accounts.map(TrashItem.account) + passkeys.filter { $0.trashedAt != nil }.map(TrashItem.passkey))
            .sorted { $0.trashedAt > $1.trashedAt }
    }
}

extension [TrashItem] {
    /// A count such as `2 accounts and 1 passkey`.
    package var summary: String {
        accountAndPasskeyCounts(accounts: count { $0.account != nil }, passkeys: count { $0.passkey != nil })
    }
}

/// A count such as `2 accounts and 1 passkey`. A part that is zero is left out.
package func accountAndPasskeyCounts(accounts: Int, passkeys: Int) -> String {
    let accountCount = plural(
        accounts, one: "1 account", other: "\(accounts.withThousandsSeparators) accounts")
    let passkeyCount = plural(
        passkeys, one: "1 passkey", other: "\(passkeys.withThousandsSeparators) passkeys")
    if passkeys == 0 { return accountCount }
    return accounts == 0 ? passkeyCount : "\(accountCount) and \(passkeyCount)"
}

extension Records {
    package var trashItems: [TrashItem] { TrashItem.all(accounts: accounts.trashed, passkeys: allPasskeys) }

    /// Takes an item out of the trash, and returns the restored item.
    package mutating func untrash(_ item: TrashItem) throws -> TrashItem {
        switch item {
        case .account(let account): return .account(try untrash(account))
        case .passkey(let passkey):
            untrash(passkey)
            guard let restored = passkeys.first(where: { $0.id == passkey.id }) else {
                throw Failure("The passkey was erased meanwhile.")
            }
            return .passkey(restored)
        }
    }

    package mutating func purge(_ candidates: [TrashItem]) -> [TrashItem] {
        purge(candidates.compactMap(\.account)).map(TrashItem.account)
            + purge(candidates.compactMap(\.passkey)).map(TrashItem.passkey)
    }
}

extension Session {
    /// Finds the one item in the trash that `query` means.
    package func findInTrash(_ query: Query, of records: Records) throws -> TrashItem {
        let best = query.best(among: records.trashItems, by: \.subject)
        guard !best.isEmpty else {
            if query.filter(records.accounts.active).isEmpty { throw Failure.nothingInTrashMatches }
            throw Failure(
                "That account is not in the trash.", code: .noSingleMatch, remedy: AccountRemedy.moveToTrash)
        }
        let lines = best.map { "\($0.id.short)  \($0.label), removed \(TimeFormat.local($0.trashedAt))" }
        return best[try chooseAccount(among: lines)]
    }
}
