import FobLinux
import FobOTP
import FobUnicode
import FobVault

/// Finds accounts that are easily mistaken for each other.
extension [Account] {
    /// The other accounts that seem to be for the same site as `account`.
    package func lookAlikes(of account: Account) -> [Account] {
        let service = account.serviceKey
        return filter { $0.id != account.id && $0.serviceKey == service }
    }

    /// The account that makes `code` at about this time, or this counter.
    package func account(making code: String, at time: UnixTime) -> Account? {
        first { (try? CodeMatch(of: code, from: $0.generator, at: time))?.isCertain ?? false }
    }

    /// The groups of accounts that share a secret, or else a service and a username.
    package var nearDuplicates: [NearDuplicates] {
        let sameSecret = groups { $0.generator.secret }
        let grouped = Set(sameSecret.joined().map(\.id))
        let sameName = groups { [$0.serviceKey, $0.name.searchFolded] }.filter { group in
            !group.allSatisfy { grouped.contains($0.id) }
        }
        return sameSecret.map { NearDuplicates(accounts: $0, shareSecret: true) }
            + sameName.map { NearDuplicates(accounts: $0, shareSecret: false) }
    }

    /// The groups of two or more accounts with equal keys, in the order of the list.
    private func groups<Key: Hashable>(by key: (Account) -> Key) -> [[Account]] {
        let keys = map(key)
        let indexesByKey = Dictionary(grouping: indices) { keys[$0] }
        let groups = indexesByKey.values.filter { $0.count > 1 }
        return groups.sorted { $0.lexicographicallyPrecedes($1) }.map { indexes in indexes.map { self[$0] } }
    }
}

/// Accounts that are probably one account, stored more than once.
package struct NearDuplicates: Equatable, Sendable {
    package let accounts: [Account]
    /// If this is false, their names agree and their secrets differ, as after enrolling at a site again.
    package let shareSecret: Bool
}

extension Account {
    /// The issuer without case, punctuation or the ending of a domain, so that "Git Hub" and "github.com" agree.
    fileprivate var serviceKey: String {
        var text = (details.issuer.isEmpty ? details.name : details.issuer).searchFolded[...]
        if text.hasPrefix("www.") { text = text.dropFirst(4) }
        for ending in [".com", ".org", ".net", ".io"] where text.hasSuffix(ending) {
            text = text.dropLast(ending.count)
        }
        let letters = String(text).filter { $0.isLetter || $0.isNumber }
        return letters.isEmpty ? String(text) : letters
    }
}
