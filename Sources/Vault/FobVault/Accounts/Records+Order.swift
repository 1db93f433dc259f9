import FobText

/// The position in the list that an account is moved to.
package enum Placement: Sendable {
    case first
    case last
    case before(Account)
    case after(Account)
}

extension Records {
    /// The gap between the order numbers of neighbors. It lets a move edit only one account, and so merge
    /// with moves on other devices.
    static let orderGap: UInt64 = 1 << 32

    package mutating func move(_ account: Account, _ placement: Placement) throws {
        let account = try refreshed(account)
        var others = accounts.active
        let oldIndex = others.firstIndex(of: account) ?? 0
        func indexOf(_ other: Account) throws -> Int { try others.firstIndex(of: refreshed(other)) ?? 0 }
        var index =
            switch placement {
            case .first: 0
            case .last: others.count
            case .before(let other): try indexOf(other)
            case .after(let other): try indexOf(other) + 1
            }
        others.remove(at: oldIndex)
        if index > oldIndex { index -= 1 }
        guard index != oldIndex else { return }

        let low = index > 0 ? others[index - 1].order : 0
        let high = index < others.count ? others[index].order : low.addingSaturating(2 * Self.orderGap)
        if high - low >= 2 {
            change(account) { $0[number: AccountField.order] = low + (high - low) / 2 }
            return
        }
        // No number is free between the new neighbors, so every account is renumbered.
        others.insert(account, at: index)
        for (position, account) in others.enumerated() {
            change(account) { $0[number: AccountField.order] = UInt64(position + 1) * Self.orderGap }
        }
    }
}
