import FobOTP
import FobUnicode
import FobVault

extension AddResult {
    /// Something that the user may not expect, and perhaps the command that deals with it.
    package typealias Remark = (text: String, advice: String?)

    /// Goes before the account's name.
    package var verb: String {
        switch self {
        case .added: "Added"
        case .alreadyThere: "Already there as"
        case .restored: "Already there, in the trash: restored"
        }
    }

    /// For when `entry` has been offered, and is `account`.
    package func remarks(on entry: AccountDetails, as account: Account, among accounts: [Account]) -> [Remark]
    {
        let edit = "fob edit \(account.id.short)"
        guard case .added = self else {
            let differs =
                entry.generator.counter ?? 0 > account.generator.counter ?? 0
                || !Set(entry.tags).isSubset(of: account.tags)
                || !entry.note.isEmpty && entry.note != account.note
                || entry.isFavorite && !account.isFavorite
            return differs
                ? [("Its counter, note and tags stay as they were.", "'\(edit)' changes them.")] : []
        }
        let others = accounts.filter { $0.id != account.id }
        var remarks: [Remark] = []
        if others.contains(where: { $0.label.searchFolded == account.label.searchFolded }) {
            remarks.append(
                (
                    "Another account has this name; both are kept.",
                    "To rename the new one: \(edit) --name NAME"
                ))
        }
        if let twin = others.first(where: { $0.generator.secret == account.generator.secret }) {
            remarks.append(
                ("This secret is already there as \(twin.label), with other parameters; both are kept.", nil))
        }
        // Eighty bits is the least in common use.
        if account.generator.kind.isStandard, account.generator.secret.count < 10 {
            remarks.append(("That secret is unusually short. Check that all of it was copied.", nil))
        }
        return remarks
    }
}
