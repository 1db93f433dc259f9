import FobAccounts
import FobLinux
import FobText
import FobVault

/// What became of an account that was offered to the vault.
struct StoredAccount: Sendable {
    let addition: AddResult
    let account: Account

    /// `nil` if it was in use already.
    var newAccount: Account? { if case .alreadyThere = addition { nil } else { account } }

    var summary: String { "\(addition.verb) \(account.label)" }
}

extension VaultController {
    /// Adds one account, and warns of whatever is odd about it. `completing` runs in the same write, if it is new.
    func store(
        _ details: AccountDetails,
        completing: @escaping @Sendable (Account, inout Records) -> Void = { _, _ in }
    )
        async -> StoredAccount?
    {
        let result = await updateRecords("Not Added") { [now = clock.now] records in
            let addition = try records.add([details], at: now)[0]
            let accounts = records.accounts.active
            guard let account = accounts[id: addition.id] else { throw Failure("The vault did not take it.") }
            if case .added = addition { completing(account, &records) }
            return (
                stored: StoredAccount(addition: addition, account: account),
                remarks: addition.remarks(on: details, as: account, among: accounts).map(\.text)
            )
        }
        result?.remarks.map { Message($0) }.forEach(toasts.warn)
        return result?.stored
    }
}
