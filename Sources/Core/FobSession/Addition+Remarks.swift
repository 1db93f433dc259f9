import FobOTP
import FobVault

extension Addition {
    /// What the user may not expect, now that `entry` has been offered and is `account`.
    package func remarks(on entry: Entry, as account: Account, among accounts: [Account]) -> [String] {
        let edit = "fob edit \(account.id.short)"
        guard case .added = self else {
            let differs =
                entry.generator.counter ?? 0 > account.generator.counter ?? 0
                || !Set(entry.tags).isSubset(of: account.tags)
                || !entry.note.isEmpty && entry.note != account.note
                || entry.isFavorite && !account.isFavorite
            return differs ? ["Its counter, note and tags stay as they were; '\(edit)' changes them."] : []
        }
        let others = accounts.filter { $0.id != account.id }
        return [
            others.first { $0.label.folded == account.label.folded }
                .map { _ in
                    "Another account has this name; both are kept. To rename the new one: \(edit) --name NAME"
                },
            others.first { $0.generator.secret == account.generator.secret }
                .map { "This secret is already there as \($0.label), with other parameters; both are kept." },
            // Eighty bits is the least in common use.
            account.generator.kind.isStandard && account.generator.secret.count < 10
                ? "That secret is unusually short. Check that all of it was copied." : nil,
        ].compactMap(\.self)
    }
}
