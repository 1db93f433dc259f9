import FobLinux
import FobText

/// Changes to many accounts at once. They take no longer for each account in a large vault than in a small one.
extension Records {
    /// Changes the names, tags, sites and favorite flags of accounts, and returns the accounts as they are then.
    @discardableResult
    package mutating func edit(_ chosen: [Account], _ edit: (inout AccountDetails) throws -> Void) throws
        -> [Account]
    {
        let current = try refreshed(chosen)
        for account in current {
            var details = account.details
            try edit(&details)
            try details.checkLimits(changedFrom: account.details)
            change(account) { $0.setDetails(details, replacingNote: false) }
            if details.sites != account.sites { setSites(details.sites, of: account.ids) }
        }
        return try refreshed(current)
    }

    package mutating func trash(_ chosen: [Account], at time: UnixTime) throws {
        for account in try refreshed(chosen) { change(account) { $0.trashedAt = time } }
    }

    /// Takes accounts out of the trash. They may be given as they were before they were trashed, as an Undo has them.
    ///
    /// - Returns: The restored accounts. Any that are no longer in the trash are left out.
    @discardableResult
    package mutating func untrash(_ chosen: [Account]) -> [Account] {
        let ids = Set(chosen.flatMap(\.ids))
        let trashed = accounts.trashed.filter { !ids.isDisjoint(with: $0.ids) }
        for account in trashed { change(account) { $0.trashedAt = nil } }
        let restoredIDs = Set(trashed.map(\.id))
        return accounts.active.filter { !restoredIDs.isDisjoint(with: $0.ids) }
    }

    /// Returns the accounts as they are now. It throws if one has gone into the trash, or come out of it, meanwhile.
    private func refreshed(_ chosen: [Account]) throws -> [Account] {
        let current = accounts.all.byID
        return try chosen.map { account in
            guard let found = current[account.id], (found.trashedAt == nil) == (account.trashedAt == nil)
            else {
                throw Failure(
                    "One of the accounts was moved or removed meanwhile.", code: .noSingleMatch,
                    remedy: CommonRemedy.tryAgain)
            }
            return found
        }
    }
}
