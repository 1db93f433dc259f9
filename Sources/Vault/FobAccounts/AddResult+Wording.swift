import FobOTP
import FobText
import FobUnicode
import FobVault

extension AddResult {
    /// Eighty bits is the shortest secret in common use.
    private static let shortestUsualSecret = 10

    /// One line that says what happened.
    package func summary(accountLabel label: String) -> String {
        switch self {
        case .added: "Added \(label)"
        case .alreadyThere: "Already there as \(label)"
        case .restored: "Already there, in the trash: restored \(label)"
        }
    }

    /// What the user may not expect, now that the `offered` details are stored as `account`.
    package func warnings(for offered: AccountDetails, storedAs account: Account, among accounts: [Account])
        -> [Message]
    {
        guard case .added = self else {
            guard offered.addsSomething(to: account) else { return [] }
            return [
                Message("Its counter, note and tags stay as they were.").suggesting(
                    AccountRemedy.edit(account.id))
            ]
        }
        let others = accounts.filter { $0.id != account.id }
        var warnings: [Message] = []
        if others.contains(where: { $0.label.searchFolded == account.label.searchFolded }) {
            warnings.append(
                Message("Another account has this name; both are kept.").suggesting(
                    AccountRemedy.rename(account.id)))
        }
        if let other = others.first(where: { $0.generator.secret == account.generator.secret }) {
            warnings.append(
                "This secret is already there as \(other.label), with other parameters; both are kept.")
        }
        if account.generator.kind.isStandard, account.generator.secret.count < Self.shortestUsualSecret {
            warnings.append("That secret is unusually short. Check that all of it was copied.")
        }
        return warnings
    }
}

extension AccountDetails {
    fileprivate func addsSomething(to account: Account) -> Bool {
        let hasHigherCounter = (generator.counter ?? 0) > (account.generator.counter ?? 0)
        let hasNewTags = !Set(tags).isSubset(of: account.tags)
        let hasOtherNote = !note.isEmpty && note != account.note
        let isNewFavorite = isFavorite && !account.isFavorite
        return hasHigherCounter || hasNewTags || hasOtherNote || isNewFavorite
    }
}
