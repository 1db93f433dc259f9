import FobVault

extension Import {
    /// One entry of a file, as the user sees it in the report.
    package struct Item: Sendable {
        /// The item's number among all the items of the import, from 1.
        package let number: Int
        package let issuer: String
        package let name: String
        package var outcome: Result<ImportedItem, SkipReason>
        package var isPasskey = false

        var account: AccountDetails? {
            if case .success(.account(let details)) = outcome { details } else { nil }
        }

        var passkey: Passkey? {
            if case .success(.passkey(let passkey)) = outcome { passkey } else { nil }
        }

        package var skipReason: SkipReason? {
            if case .failure(let reason) = outcome { reason } else { nil }
        }

        package var label: String {
            let label = AccountDetails.label(issuer: issuer, name: name)
            return isPasskey ? "\(label), a passkey" : label
        }
    }

    /// One file, or another input such as the screen, with the items that were found in it.
    package struct Source: Sendable {
        package let name: String
        /// The format's name for scripts.
        package let format: String
        /// The format's name for people.
        package let title: String
        package var items: [Item]
        var summary = ImportFileSummary()
        /// The index of the first part of a Google transfer that the source holds.
        var transferPart = 0

        package var accounts: [AccountDetails] { items.compactMap(\.account) }

        package var passkeys: [Passkey] { items.compactMap(\.passkey) }
    }
}
