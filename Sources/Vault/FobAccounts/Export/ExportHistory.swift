import FobText
import FobVault

/// What this computer has exported, so that the next export can hold only what is new.
///
/// It lists accounts and not times, so an account that arrives late by sync, or that a partial export skipped, is still
/// new. Each format has its own list, so that printing a page does not keep an account from reaching the phone.
package struct ExportHistory: Equatable, Sendable {
    private let records: Records

    fileprivate static let fileName = "exported"

    fileprivate init(_ records: Records) { self.records = records }

    /// Whether anything has been exported in this format. If not, everything is new.
    package func hasExported(as format: ExportFormat) -> Bool {
        !records[.exported, .only].members(format.fieldPrefix).isEmpty
    }

    /// The accounts that no export in this format has included.
    package func newAccounts(among accounts: [Account], for format: ExportFormat) -> [Account] {
        accounts.filter { isNew($0.ids, for: format) }
    }

    package func newPasskeys(among passkeys: [Passkey], for format: ExportFormat) -> [Passkey] {
        passkeys.filter { isNew([$0.id], for: format) }
    }

    private func isNew(_ ids: [RecordID], for format: ExportFormat) -> Bool {
        let record = records[.exported, .only]
        return !ids.contains { record[flag: format.fieldPrefix + $0.description] }
    }
}

extension Vault {
    /// If the history is lost or damaged, everything is new again.
    package var exportHistory: ExportHistory { ExportHistory(localRecords(inFile: ExportHistory.fileName)) }

    /// Notes an export that has been written or shown. The export is done, so a failure here is only a warning.
    package func recordExport(of accounts: [Account], passkeys: [Passkey] = [], as format: ExportFormat) {
        let ids = accounts.flatMap(\.ids) + passkeys.map(\.id)
        guard !ids.isEmpty else { return }
        do {
            try updateLocalRecords(inFile: ExportHistory.fileName) { records in
                var record = records[.exported, .only]
                for id in ids { record[flag: format.fieldPrefix + id.description] = true }
                records[.exported, .only] = record
            }
        } catch {
            store.warn("This export could not be noted, so its accounts will still count as new. \(error)")
        }
    }
}

extension RecordKind {
    fileprivate static let exported = RecordKind("exported", flags: .local)
}

extension ExportFormat {
    fileprivate var fieldPrefix: String { "\(rawValue):" }
}
