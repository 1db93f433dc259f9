import FobAccounts
import FobLucky
import FobMaintenance
import FobSession
import FobText
import FobVault

/// A vault's accounts, sorted and prepared for searching. The work is done once, so that each keystroke is quick.
package struct AccountIndex: Sendable {
    /// The active accounts, in the user's order or by name. A ``CodeList`` adds the order of recent use.
    package let accounts: [Account]
    package let trashed: [Account]
    package let tagList: TagList
    package let settings: Settings
    package let luckyPreferences: LuckyPreferences
    package let unreadableNotice: Message?
    /// The records of the vault's accounts section.
    package let records: Records
    /// The searchable text of each of `accounts`.
    let candidates: [Ranking.Candidate]
    /// Recent use changes while the vault does not, so it is read when it is needed.
    let readRecentUse: @Sendable () -> RecentUse

    package init(reading vault: Vault) throws { self.init(try vault.accountRecords()) { vault.recentUse } }

    package init(_ records: Records, recentUse: @escaping @Sendable () -> RecentUse = { RecentUse() }) {
        let list = records.accounts
        self.records = records
        settings = records.settings
        luckyPreferences = records.luckyPreferences
        accounts = settings.arranged(list.active)
        trashed = list.trashed
        unreadableNotice = list.unreadableNotice
        tagList = TagList(accounts)
        candidates = accounts.map(Ranking.Candidate.init)
        readRecentUse = recentUse
    }

    package var tags: [String] { tagList.names }
}
