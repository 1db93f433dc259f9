import FobAccounts
import FobHardware
import FobLinux
import FobOTP
import FobUnicode
import FobVault

/// Finds the accounts that exist on only one security key.
///
/// Every key is asked for the codes of the same moment, so keys can be compared even if they are plugged in one after
/// the other. Nothing is stored, and nothing is known about a key that was not read.
package struct KeyComparison: Sendable {
    /// The moment whose codes are compared.
    package let time: UnixTime
    private var keys: [(key: SecurityKey, accounts: [KeyAccount])] = []

    package init(at time: UnixTime) { self.time = time }

    /// The labels of the keys that were read.
    package var keyLabels: [String] { keys.map(\.key.label).sorted() }

    /// Adds a key's accounts, which must have been read at ``time``. They replace those of an earlier read.
    package mutating func add(_ accounts: [KeyAccount], on key: SecurityKey) {
        keys.removeAll { $0.key.status.salt == key.status.salt }
        keys.append((key, accounts))
    }

    /// The accounts that are on no other key that was read, and are not among `vaultAccounts`.
    package func accountsOnOneKey(besides vaultAccounts: [Account]) -> [KeyAccount] {
        let alone = keys.flatMap(\.accounts).withCopiesMerged.filter(\.copies.isEmpty)
        guard !alone.isEmpty else { return [] }
        let timeBased = vaultAccounts.filter { $0.generator.period != nil }
        let codes = Set(timeBased.compactMap { try? $0.generator.code(at: time) })
        let labels = Set(vaultAccounts.map(\.label.searchFolded))
        return alone.filter { account in
            // A code that needs a touch, or would advance a counter, was not read. Then only the name can be compared.
            guard let code = account.code(at: time) else {
                return !labels.contains(account.label.searchFolded)
            }
            return !codes.contains(code.text)
        }
    }
}
