import FobAccounts
import FobLucky
import FobMaintenance
import FobSession
import FobText
import FobUnicode
import FobVault

/// A vault's accounts, sorted and prepared for searching. The work is done once, so that each keystroke is quick.
package struct AccountIndex: Sendable {
    /// The active accounts, in the order in which they are shown.
    package let accounts: [Account]
    package let trashed: [Account]
    package let tags: [String]
    package let settings: Settings
    package let luckyPreferences: LuckyPreferences
    package let unreadableNotice: Message?
    /// The records of the vault's accounts section.
    package let records: Records
    /// The searchable text of each of `accounts`.
    let subjects: [Query.Subject]

    package init(_ records: Records) {
        let list = records.accounts
        self.records = records
        settings = records.settings
        luckyPreferences = records.luckyPreferences
        accounts = settings.arranged(list.active)
        trashed = list.trashed
        unreadableNotice = list.unreadableNotice
        tags = Set(accounts.flatMap(\.tags)).map { (sortKey: $0.searchFolded, tag: $0) }.sorted { $0 < $1 }
            .map(\.tag)
        subjects = accounts.map(Query.Subject.init)
    }
}
