import FobAccounts
import FobLucky
import FobMaintenance
import FobSession
import FobUnicode
import FobVault

/// A vault's accounts as a list needs them. Making one takes a while, so that searching it does not.
package struct AccountIndex: Sendable {
    /// In the order that they are shown.
    package let accounts: [Account]
    package let trashed: [Account]
    package let tags: [String]
    package let settings: Settings
    package let luckyPreferences: LuckyPreferences
    package let unreadableNotice: String?
    /// Those of the accounts section.
    package let records: Records
    /// One for each of `accounts`.
    let subjects: [Query.Subject]

    package init(_ records: Records) {
        let list = records.accounts
        self.records = records
        (settings, luckyPreferences) = (records.settings, records.luckyPreferences)
        (accounts, trashed, unreadableNotice) = (
            settings.arranged(list.active), list.trashed, list.unreadableNotice
        )
        tags = Set(accounts.flatMap(\.tags)).map { ($0.searchFolded, $0) }.sorted { $0 < $1 }.map(\.1)
        subjects = accounts.map(Query.Subject.init)
    }
}
