import FobAccounts
import FobLinux
import FobText
import FobVault

/// The result of adding one account to the vault.
struct StoredAccount: Sendable {
    let addition: AddResult
    let account: Account

    /// The account, or `nil` if it was already in the list.
    var newAccount: Account? { if case .alreadyThere = addition { nil } else { account } }

    var summary: String {
        switch addition {
        case .added: "Added \(account.label)"
        case .alreadyThere: "Already in the vault as \(account.label)"
        case .restored: "Restored \(account.label) from the trash"
        }
    }
}

extension VaultController {
    /// Moves an account to the trash, and returns whether that worked.
    func moveToTrash(_ account: Account) async -> Bool {
        await updateRecords("Could Not Move to Trash") { [now = clock.now] in try $0.trash(account, at: now) }
            != nil
    }

    /// Adds one account, and warns of anything unusual about it.
    ///
    /// - Parameter completing: Runs in the same write, if the account is new.
    func store(
        _ details: AccountDetails,
        completing: @escaping @Sendable (Account, inout Records) -> Void = { _, _ in }
    )
        async -> StoredAccount?
    {
        let result = await updateRecords("Could Not Add Account") { [now = clock.now] records in
            let addition = try records.add([details], at: now)[0]
            let accounts = records.accounts.active
            guard let account = accounts[id: addition.id] else {
                throw Failure("The account could not be stored in the vault.")
            }
            if case .added = addition { completing(account, &records) }
            return (
                stored: StoredAccount(addition: addition, account: account),
                warnings: addition.warnings(for: details, storedAs: account, among: accounts)
            )
        }
        result?.warnings.forEach(toasts.warn)
        return result?.stored
    }
}
