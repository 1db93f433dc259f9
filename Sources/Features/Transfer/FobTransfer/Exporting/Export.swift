import FobAccounts
import FobOTP
import FobText
import FobVault

/// Accounts written out, and what the format could not carry. Nothing is changed to make it fit.
package struct Export<Output> {
    package let output: Output
    package let count: Int
    /// Whole accounts that are not in the output.
    package private(set) var leftOut: [AccountDetails] = []
    /// The kinds of detail, such as notes, that some accounts have and the output lacks.
    package internal(set) var lostDetails: [String] = []
    package internal(set) var passkeyCount = 0
    var leftOutPasskeys: [Passkey] = []

    enum Detail: String, CaseIterable {
        case notes = "notes"
        case tags = "tags"
        case favorites = "favorites"
        case icons = "icons"

        func isPresent(in entry: AccountDetails) -> Bool {
            switch self {
            case .notes: !entry.note.isEmpty
            case .tags: !entry.tags.isEmpty
            case .favorites: entry.isFavorite
            case .icons: entry.icon != nil
            }
        }
    }

    init(
        _ entries: [AccountDetails], where isCarried: (AccountDetails) -> Bool = { _ in true },
        losing details: [Detail] = [],
        write: ([AccountDetails]) throws -> Output
    ) rethrows {
        let carried = entries.filter(isCarried)
        output = try write(carried)
        count = carried.count
        leftOut = entries.filter { !isCarried($0) }
        lostDetails = details.filter { carried.contains(where: $0.isPresent) }.map(\.rawValue)
    }
}

extension Export {
    /// `2 accounts and 1 passkey`.
    package var summary: String { accountAndPasskeyCounts(accounts: count, passkeys: passkeyCount) }
    package var isEmpty: Bool { count + passkeyCount == 0 }

    package var lostDetailsWarning: String? {
        lostDetails.isEmpty ? nil : "This format does not carry your \(lostDetails.formattedAsList("or"))."
    }

    package var partialFailure: Failure? {
        guard !leftOut.isEmpty || !leftOutPasskeys.isEmpty else { return nil }
        return Failure(
            "Left out \(accountAndPasskeyCounts(accounts: leftOut.count, passkeys: leftOutPasskeys.count)) that this format cannot carry. \(leftOut.isEmpty ? "Those are" : "Use another format for"):",
            code: .doneInPart,
            details: leftOut.map { "\($0.label): \($0.generator.summary)" }
                + leftOutPasskeys.map {
                    "\($0.label): a passkey with a counter, which 'fob backups save' keeps"
                })
    }
}

extension Vault {
    /// An export may be the last way to save the accounts, so damage to the icons must not stop it.
    package func recordsToExport() throws -> Records {
        do {
            return try records()
        } catch let error as UnreadableVault {
            let records = try accountRecords()
            store.warn("The accounts are whole, but come without icons or passkeys. \(error)")
            return records
        }
    }
}

extension Records {
    /// For an export in a format that has no passkeys.
    package var passkeysNotExportedWarning: String? {
        passkeys.isEmpty
            ? nil
            : "This leaves your \(passkeys.count.counted("passkey")) behind. Only the format cxf, Credential Exchange, has those."
    }
}

extension Export<String> {
    package static let unencryptedWarning =
        "This export is not encrypted: whoever sees it holds its secrets. Delete it after use."

    package static func json(_ entries: [AccountDetails]) -> Self {
        Self(entries) { entries in
            entries.map {
                $0.revealSecrets(in: $0.publicJSON).adding([
                    "icon": $0.icon.map { Base64.encode($0.revealBytes()) }
                ])
            }.json.text + "\n"
        }
    }

    package static func links(_ entries: [AccountDetails]) -> Self {
        Self(entries, losing: Detail.allCases) { $0.map { $0.uri.reveal() + "\n" }.joined() }
    }
}

extension Export<[String]> {
    /// The links of a Google transfer, one for each QR code.
    ///
    /// - Parameter length: How long a link should be at most, to fit where its code is drawn.
    package static func googleTransfer(_ entries: [AccountDetails], length: Int = 1500) -> Self {
        let batch = Int32.random(in: 1 ... .max)
        func linkLength(_ accounts: [[UInt8]]) -> Int {
            GoogleTransfer.link(accounts: accounts, part: 9999, of: 9999, batch: batch).utf8.count
        }
        // A QR code holds 2,953 bytes.
        let isCarried = { (entry: AccountDetails) in
            GoogleTransfer.encode(entry).map { linkLength([$0]) <= 2900 } ?? false
        }
        return Self(entries, where: isCarried, losing: Detail.allCases) { entries in
            var parts: [[[UInt8]]] = []
            for account in entries.compactMap(GoogleTransfer.encode) {
                if let last = parts.last, last.count < 10, linkLength(last + [account]) <= length {
                    parts[parts.count - 1].append(account)
                } else {
                    parts.append([account])
                }
            }
            return parts.enumerated().map {
                GoogleTransfer.link(accounts: $1, part: $0, of: parts.count, batch: batch)
            }
        }
    }
}
