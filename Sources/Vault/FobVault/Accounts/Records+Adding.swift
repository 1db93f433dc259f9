import FobLinux
import FobOTP
import FobText

/// What became of an entry that was offered to the vault.
package enum AddResult: Equatable, Sendable {
    case added(RecordID)
    /// The secret and its parameters were there, under whatever name.
    case alreadyThere(RecordID)
    /// They were in the trash, and have been brought back.
    case restored(RecordID)

    package var id: RecordID {
        switch self {
        case .added(let id), .alreadyThere(let id), .restored(let id): id
        }
    }
}

extension Records {
    /// Adds entries after the existing accounts. A name never decides: only the secret and parameters do.
    package mutating func add(_ entries: [AccountDetails], at time: UnixTime) throws -> [AddResult] {
        let before = accounts
        var known: [Secret: AddResult] = [:]
        for account in before.trashed { known[account.generator.stored] = .restored(account.id) }
        for account in before.active.reversed() {
            known[account.generator.stored] = .alreadyThere(account.id)
        }
        let trashed = before.trashed.byID

        var order = lastOrder
        let additions = try entries.map { entry in
            let stored = entry.generator.stored
            let addition = try known[stored] ?? .added(insert(entry, order: &order, at: time))
            if case .restored(let id) = addition, let account = trashed[id] {
                change(account) { $0.trashedAt = nil }
            }

            known[stored] = .alreadyThere(addition.id)
            return addition
        }
        let addedCount = additions.count { $0 == .added($0.id) }
        try Self.checkRoom(for: addedCount, beside: before.all.count)
        return additions
    }

    package static func checkRoom(for newCount: Int, beside count: Int) throws {
        guard newCount == 0 || count + newCount <= Account.countLimit else {
            throw Failure(
                "A vault holds at most \(Account.countLimit.withThousandsSeparators) accounts, the trash included. Add fewer, or remove and purge some.",
                code: .limitExceeded)
        }
    }

    /// Makes a record that comes after `order`, and moves `order` on.
    mutating func insert(_ entry: AccountDetails, order: inout UInt64, at time: UnixTime) throws -> RecordID {
        try entry.checkLimits()
        order = order.addingSaturating(Self.orderGap)
        var record = Record()
        record[AccountField.otp] = entry.generator.stored
        record[number: AccountField.order] = order
        record[number: AccountField.added] = time
        if let counter = entry.generator.counter { record[counter: AccountField.counter] = counter }
        record.setDetails(entry, replacingNote: true)
        let id = RecordID.random()
        self[.account, id] = record
        setIcon(entry.icon, of: id)
        return id
    }

    var lastOrder: UInt64 { self[.account].values.compactMap { $0[number: AccountField.order] }.max() ?? 0 }
}
