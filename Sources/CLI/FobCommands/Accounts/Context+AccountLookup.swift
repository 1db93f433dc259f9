import FobAccounts
import FobCommandLine
import FobKeyAccounts
import FobSession
import FobText
import FobVault

/// Where the account that a query means is kept.
enum FoundAccount {
    /// With the records that were read to find it.
    case inVault(Account, Vault, Records)
    /// With the vault's records, if it was searched first.
    case onKey(KeyAccount, Records?)
}

extension Context {
    /// Looks in the vault, and then on plugged-in keys. If the options name a key, it looks only there.
    func findInVaultOrOnKeys(_ query: Query) throws -> FoundAccount {
        if keySelector.hasCriteria { return try .onKey(findKeyAccount(query, mergingCopies: true), nil) }
        if session.store.isNew, let account = try accountOnKeys(query) { return .onKey(account, nil) }
        let vault = try session.unlock()
        let records = try vault.records(for: query)
        let list = records.accounts
        let best = query.best(among: list.all)
        if best.allSatisfy({ $0.trashedAt != nil }),
            let account = try accountOnKeys(query, rivallingTrashed: best)
        {
            return .onKey(account, records)
        }
        return try .inVault(session.find(query, in: list), vault, records)
    }

    /// `nil` if there is no key, or nothing on one matches.
    private func accountOnKeys(_ query: Query, rivallingTrashed trashed: [Account] = []) throws -> KeyAccount?
    {
        guard ConnectedKeys.isAnyCardPresent else { return nil }
        do {
            return try findKeyAccount(query, mergingCopies: true, trashedMatches: trashed)
        } catch let failure as Failure {
            if failure == .noKeyAccountMatches || failure == .noKeyAmongCards { return nil }
            // A key that has nothing to do with the query must not change what a miss in the vault means.
            guard failure.category != .noSingleMatch, !session.store.isNew, !arguments.has(.keyPassword)
            else {
                throw failure
            }
            console.warn(failure.message)
            return nil
        }
    }
}
