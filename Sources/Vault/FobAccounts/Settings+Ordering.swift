import FobSession
import FobUnicode
import FobVault

extension Settings {
    /// The accounts in the order that lists show them, with the favorites first.
    package func arranged(_ accounts: [Account]) -> [Account] {
        var accounts = accounts
        if sortsByName {
            accounts = accounts.map { (key: $0.label.searchFolded, account: $0) }.sorted { $0.key < $1.key }
                .map(\.account)
        }
        return accounts.filter(\.isFavorite) + accounts.filter { !$0.isFavorite }
    }

    /// The move that brings `account` to `position` in the list, or as near to it as the favorites allow.
    ///
    /// - Parameter position: Counts from 1.
    package func placement(of account: Account, at position: Int, among accounts: [Account]) -> Placement {
        let others = arranged(accounts).filter { $0.id != account.id }
        let next = others.dropFirst(max(0, position - 1)).first { $0.isFavorite == account.isFavorite }
        return next.map(Placement.before) ?? .last
    }
}
