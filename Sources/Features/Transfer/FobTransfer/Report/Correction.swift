import FobAccounts
import FobLinux
import FobOTP
import FobVault

/// An account in the vault that has an entry's secret with other parameters, as after an import that misread them.
package struct Correction: Sendable {
    package let account: Account
    let entry: AccountDetails

    static let cause = "other-parameters"

    /// A file that has nothing but the defaults may just not know better, as with a secret in someone's notes.
    package var isLikely: Bool {
        entry.generator != (try? Generator.totp(secret: account.generator.secret))
    }

    /// With other names it is more likely a second account, which is added beside the first.
    var isSameAccount: Bool {
        let issuer = account.issuer.lowercased()
        let names = [entry.issuer, entry.name].map { $0.lowercased() }
        guard OTPLink.placeholders.contains(issuer) else {
            return names.contains(issuer) || entry.issuer.isEmpty
        }
        return !issuer.isEmpty || account.name.isEmpty || names.contains(account.name.lowercased())
    }

    package var summary: String {
        let isSameSecret = account.generator.secret == entry.generator.secret
        return isSameSecret
            ? "The vault has the same secret with other parameters: \(account.label) is \(account.generator.summary), and the file says \(entry.generator.summary)."
            : "The vault has the same secret with other parameters: \(account.label) has it read as base32, and the file says that it is not."
    }

    /// The corrections that an import offers, by the numbers of its items.
    static func all(for items: [Import.Item], in records: Records) -> [Int: Correction] {
        let accounts = records.accounts
        guard !accounts.active.isEmpty else { return [:] }
        let entries = items.compactMap { item in item.account.map { (number: item.number, entry: $0) } }
        let imported = Set(entries.map { $0.entry.generator.with(counter: 0) })
        let removed = accounts.trashed.filter { !records.isUndoneImport($0) }
        let known = Set((accounts.active + removed).map { $0.generator.with(counter: 0) })
        // An account that the file has too is right as it is.
        var suspects = Dictionary(
            grouping: accounts.active.filter { !imported.contains($0.generator.with(counter: 0)) },
            by: \.generator.secret)
        var corrections: [Int: Correction] = [:]
        for (number, entry) in suspects.isEmpty ? [] : entries
        where !known.contains(entry.generator.with(counter: 0)) {
            let secret = entry.generator.secret
            // A secret that is plain text can pass for base32.
            let misread = (try? Secret(base32: secret.revealText())) ?? secret
            let possible = (suspects[secret] ?? suspects[misread] ?? []).prefix(20).map {
                Correction(account: $0, entry: entry)
            }
            guard let correction = possible.first(where: \.isSameAccount) ?? possible.first else { continue }
            corrections[number] = correction
            if correction.isSameAccount {
                suspects[correction.account.generator.secret]?.removeAll { $0.id == correction.account.id }
            }
        }
        return corrections
    }

    /// The account keeps its names, note and tags, and goes to the trash as it was.
    func apply(to records: inout Records, at time: UnixTime) throws -> Account {
        try records.edit(account, at: time) { edited in
            edited.generator = entry.generator.with(
                counter: max(entry.generator.counter ?? 0, edited.generator.counter ?? 0))
            if OTPLink.placeholders.isSuperset(of: [edited.issuer.lowercased(), edited.name.lowercased()]) {
                edited.issuer = entry.issuer
                edited.name = entry.name
            }
        }
    }
}
