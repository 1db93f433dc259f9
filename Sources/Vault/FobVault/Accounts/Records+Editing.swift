import FobLinux
import FobOTP
import FobText
import FobUnicode

extension Records {
    /// Edits an account. A changed secret or parameter makes a new record, and the old goes to the trash.
    package mutating func edit(
        _ account: Account, at time: UnixTime, _ edit: (inout AccountDetails) throws -> Void
    ) throws -> Account {
        var account = try refreshed(account)
        var entry = account.details
        try edit(&entry)
        try entry.checkLimits(changedFrom: account.details)
        if let old = account.generator.counter, let new = entry.generator.counter, new < old {
            throw Failure(
                "The counter is at \(old) and cannot go back, or used codes would return. To start again, remove and purge the account, then add it.",
                code: .counterLowered)
        }
        if entry.generator.stored == account.generator.stored {
            change(account) { $0.setDetails(entry, replacingNote: entry.note != account.note) }
        } else {
            change(account) { $0.trashedAt = time }
            entry.icon = self.detailsWithIcon(of: account).icon
            var order = account.order
            let id = try insert(entry, order: &order, at: time)
            self[.account, id][number: AccountField.order] = account.order
            account = accounts.active[id: id] ?? account
        }
        if let counter = entry.generator.counter { raiseCounter(of: entry.generator.secret, to: counter) }
        return try refreshed(account)
    }

    /// Gives an HOTP account's next code and moves its counter on. Show the code only after the write.
    package mutating func spendCode(of account: Account) throws -> (code: String, counter: UInt64) {
        let generator = try refreshed(account).generator
        guard let counter = generator.counter, counter < .max else {
            throw Failure(
                "This account has used its last counter value. Enroll it again at the site.",
                code: .counterExhausted)
        }
        raiseCounter(of: generator.secret, to: counter + 1)
        return (try generator.code(forStep: counter), counter)
    }

    /// Raises the counter in every record of this HOTP secret, so that none depends on another's staying.
    package mutating func raiseCounter(of secret: Secret, to counter: UInt64) {
        for account in accounts.all
        where account.generator.counter != nil && account.generator.secret == secret {
            change(account) { $0[counter: AccountField.counter] = counter }
        }
    }
}

extension Record {
    /// Writes the descriptive fields that differ.
    mutating func setDetails(_ entry: AccountDetails, replacingNote: Bool) {
        self[text: AccountField.issuer] = entry.issuer.trimmed
        self[text: AccountField.name] = entry.name.trimmed
        self[flag: AccountField.favorite] = entry.isFavorite
        let tags = Set(entry.tags.map(\.trimmed.nfcNormalized)).subtracting([""])
        for tag in tags.union(members(AccountField.tag)) {
            self[flag: AccountField.tag + tag] = tags.contains(tag)
        }
        guard replacingNote else { return }
        for revision in members(AccountField.note) { self[AccountField.note + revision] = nil }
        self[text: AccountField.note + RecordID.random().description.prefix(16)] = entry.note
    }
}
