import FobSession
import FobUnicode
import FobVault

extension ListOrder {
    /// The accounts in this order, with the favorites first.
    package func arranged(_ accounts: [Account], recentUse: RecentUse = RecentUse()) -> [Account] {
        arranged(accounts, recentUse: recentUse) { $0 }
    }

    /// The same for items that each stand for an account.
    package func arranged<Item>(_ items: [Item], recentUse: RecentUse, account: (Item) -> Account) -> [Item] {
        let sorted =
            switch self {
            case .manual: items
            case .name:
                items.map { (key: account($0).label.searchFolded, item: $0) }.sorted { $0.key < $1.key }.map(
                    \.item)
            case .recent: recentUse.sorted(items) { account($0).ids }
            }
        return sorted.filter { account($0).isFavorite } + sorted.filter { !account($0).isFavorite }
    }
}

extension Settings {
    /// The accounts in the order that lists show them.
    package func arranged(_ accounts: [Account], recentUse: RecentUse = RecentUse()) -> [Account] {
        listOrder.arranged(accounts, recentUse: recentUse)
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
