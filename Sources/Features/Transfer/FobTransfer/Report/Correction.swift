import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobVault

/// An offer to change an account that has an imported secret with other parameters, as after an import that misread them.
package struct Correction: Sendable {
    /// The account in the vault.
    package let account: Account
    /// The same account as the file has it.
    let imported: AccountDetails

    /// Whether the file is probably right. One with only the default parameters may not know the real ones, as with a
    /// bare secret in someone's notes.
    package var isLikely: Bool {
        imported.generator != (try? Generator.totp(secret: account.generator.secret))
    }

    /// Whether the names agree. If they do not, the entry is probably a second account, and is added beside the first.
    var isSameAccount: Bool {
        let issuer = account.issuer.lowercased()
        let importedNames = [imported.issuer.lowercased(), imported.name.lowercased()]
        if issuer.isEmpty { return account.name.isEmpty || importedNames.contains(account.name.lowercased()) }
        if OTPLink.isPlaceholder(issuer) { return true }
        return importedNames.contains(issuer) || imported.issuer.isEmpty
    }

    package var summary: Message {
        guard account.generator.secret == imported.generator.secret else {
            return
                "The vault has the same secret with other parameters: The secret of \(account.label) was read as base32, but this file says that it is not base32."
        }
        return
            "The vault has the same secret with other parameters: \(account.label) is \(account.generator.summary), and the file says \(imported.generator.summary)."
    }

    /// The corrections that an import offers, by item number.
    static func all(for items: [Import.Item], in records: Records) -> [Int: Correction] {
        let accounts = records.accounts
        guard !accounts.active.isEmpty else { return [:] }
        // An account that the file has too, with the same parameters, needs no correction.
        let generatorsInFile = Set(items.compactMap { $0.account?.generator.with(counter: 0) })
        let notInFile = accounts.active.filter { !generatorsInFile.contains($0.generator.with(counter: 0)) }
        guard !notInFile.isEmpty else { return [:] }
        var notInFileBySecret = Dictionary(grouping: notInFile, by: \.generator.secret)

        let removedByUser = accounts.trashed.filter { !records.isUndoneImport($0) }
        let generatorsInVault = Set((accounts.active + removedByUser).map { $0.generator.with(counter: 0) })
        var corrections: [Int: Correction] = [:]
        for item in items {
            guard let imported = item.account,
                !generatorsInVault.contains(imported.generator.with(counter: 0))
            else { continue }
            let secret = imported.generator.secret
            // An earlier import may have decoded a plain-text secret as base32.
            let misreadSecret = (try? Secret(base32: secret.revealText())) ?? secret
            let matches = notInFileBySecret[secret] ?? notInFileBySecret[misreadSecret] ?? []
            let offers = matches.prefix(20).map { Correction(account: $0, imported: imported) }
            guard let correction = offers.first(where: \.isSameAccount) ?? offers.first else { continue }
            corrections[item.number] = correction
            if correction.isSameAccount {
                let account = correction.account
                notInFileBySecret[account.generator.secret]?.removeAll { $0.id == account.id }
            }
        }
        return corrections
    }

    /// Corrects the account. It keeps its names, note and tags, and its old version goes to the trash.
    func apply(to records: inout Records, at time: UnixTime) throws -> Account {
        try records.edit(account, at: time) { edited in
            let counter = max(imported.generator.counter ?? 0, edited.generator.counter ?? 0)
            edited.generator = imported.generator.with(counter: counter)
            let isUnnamed = OTPLink.isPlaceholder(edited.issuer) && OTPLink.isPlaceholder(edited.name)
            if isUnnamed {
                edited.issuer = imported.issuer
                edited.name = imported.name
            }
        }
    }
}
