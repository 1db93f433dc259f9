import FobAccounts
import FobOTP
import FobText
import FobVault

/// What a restore did.
package struct RestoreSummary: Sendable {
    /// The number of active accounts after the restore.
    package let accountCount: Int
    /// The number of accounts that were missing or in the trash.
    package let returnedCount: Int
    /// The number of accounts whose names, note, tags or counter are now the backup's.
    package let changedCount: Int
    /// The number of accounts in the backup that have been purged since, and stay purged.
    package let purgedCount: Int
    /// The number of passkeys that were missing or in the trash.
    let returnedPasskeyCount: Int

    init(before: Records, after: Records, backup: Records) {
        let earlierDetails = before.accounts.active.byID.mapValues(\.details)
        let accounts = after.accounts
        let detailsBefore = accounts.active.map { $0.ids.lazy.compactMap { earlierDetails[$0] }.first }
        let secrets = Set(accounts.all.map(\.generator.secret))
        accountCount = accounts.active.count
        returnedCount = detailsBefore.count { $0 == nil }
        changedCount = zip(accounts.active, detailsBefore).count { account, details in
            details != nil && details != account.details
        }
        purgedCount = backup.accounts.active.count {
            after[.account, $0.id].isPurged && !secrets.contains($0.generator.secret)
        }
        returnedPasskeyCount = max(0, after.passkeys.count - before.passkeys.count)
    }

    package var summary: String {
        let returned = accountAndPasskeyCounts(accounts: returnedCount, passkeys: returnedPasskeyCount)
        let changed = changedCount.withThousandsSeparators
        let total = accountCount.withThousandsSeparators
        return
            "Restored. Brought back: \(returned). Accounts changed: \(changed). Accounts in the vault: \(total)."
    }
}
