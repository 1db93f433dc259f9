import FobVault

/// The result of a search under the rule "the vault first, then security keys".
///
/// Keys are read only if the vault has no match, because reading one is slow and may need its password.
package enum VaultFirst<VaultMatch, KeyMatch> {
    /// The vault's matches, of which there is at least one. No key was read.
    case inVault([VaultMatch])
    /// The matches on keys, of which there is at least one.
    case onKeys([KeyMatch])
    case noMatch

    /// Calls `keyMatches` only if `vaultMatches` is empty.
    package init(_ vaultMatches: [VaultMatch], thenKeys keyMatches: () throws -> [KeyMatch]) rethrows {
        guard vaultMatches.isEmpty else {
            self = .inVault(vaultMatches)
            return
        }
        let matches = try keyMatches()
        self = matches.isEmpty ? .noMatch : .onKeys(matches)
    }

    /// The matches on keys. It is empty if the vault has a match.
    package var keyMatches: [KeyMatch] {
        if case .onKeys(let matches) = self { matches } else { [] }
    }
}

extension VaultFirst where VaultMatch == KeyMatch {
    /// The matches, wherever they are stored.
    package var matches: [VaultMatch] {
        if case .inVault(let matches) = self { matches } else { keyMatches }
    }
}

extension Query {
    /// Where the account that a query means is stored.
    package enum Location<KeyMatch> {
        /// No key has the answer. `Session.find(_:in:)` gives the vault's account, or says why there is none.
        case vault
        /// The best matches on keys, of which there is at least one.
        case keys([KeyMatch])
        /// An account in the trash matches more exactly than this best match on a key, so neither may be used.
        case trash(outranking: KeyMatch)
    }

    /// Applies ``VaultFirst`` to a query that must mean one account.
    ///
    /// The trash competes with the keys. Otherwise removing "GitHub" from the vault would make that name mean
    /// "GitHub Enterprise" on a key. A key wins a tie, because moving an account to a key leaves it in the trash.
    package func locate<KeyMatch>(
        in vaultAccounts: AccountList, thenAmong keyAccounts: () throws -> [KeyMatch],
        subject: (KeyMatch) -> Subject
    ) rethrows -> Location<KeyMatch> {
        let bestInVault = best(among: vaultAccounts.all)
        let bestOnKeys = try VaultFirst(bestInVault.filter { $0.trashedAt == nil }) {
            best(among: try keyAccounts(), by: subject)
        }.keyMatches
        guard let first = bestOnKeys.first else { return .vault }
        return prefers(subject(first), toTrashed: bestInVault) ? .keys(bestOnKeys) : .trash(outranking: first)
    }
}
