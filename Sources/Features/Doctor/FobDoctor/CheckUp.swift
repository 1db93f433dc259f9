import FobAccounts
import FobKeyAccounts
import FobMaintenance
import FobText
import FobVault

/// The accounts that could lock the user out of a site, although the vault itself is sound.
package struct CheckUp: Equatable, Sendable {
    package let withoutBackupCodes: [Account]
    /// The accounts that have few backup codes left, or none.
    package let lowOnBackupCodes: [Account]
    package let nearDuplicates: [NearDuplicates]
    private let hasAccounts: Bool

    /// The most accounts that one diagnostic names.
    private static let nameLimit = 3

    package init(_ accounts: [Account]) {
        withoutBackupCodes = accounts.filter { $0.backupCodeCount.total == 0 }
        lowOnBackupCodes = accounts.filter(\.backupCodeCount.isLow)
        nearDuplicates = accounts.nearDuplicates
        hasAccounts = !accounts.isEmpty
    }

    /// The findings in a line each. None is a problem, because nothing is broken yet.
    var diagnostics: [Diagnostic] { hasAccounts ? backupCodeDiagnostics + [duplicateDiagnostic] : [] }

    /// Says which accounts are on only one of the keys that were read. It is `nil` if no key was.
    static func diagnostic(of keys: KeyComparison, besides vaultAccounts: [Account]) -> Diagnostic? {
        let check = "key copies"
        guard !keys.keyLabels.isEmpty else { return nil }
        let checked = "Checked \(keys.keyLabels.formattedAsList(.and))."
        let labels = keys.accountsOnOneKey(besides: vaultAccounts).map(\.label)
        guard !labels.isEmpty else {
            return Diagnostic(
                check, .ok, "\(checked) Each account has a copy on another key or in the vault.")
        }
        return Diagnostic(
            check, .warning,
            "\(checked) No other connected key, and not the vault, has \(labels.formattedAsList(atMost: nameLimit)).",
            remedy: DoctorRemedy.addToSecondKey)
    }

    private var backupCodeDiagnostics: [Diagnostic] {
        let check = "backup codes"
        let findings: [Message?] = [
            Self.names(of: lowOnBackupCodes).map { "Few or no backup codes are left for \($0)." },
            Self.names(of: withoutBackupCodes).map { "No backup codes are stored for \($0)." },
        ]
        let warnings = findings.compactMap(\.self).map {
            Diagnostic(check, .warning, $0, remedy: DoctorRemedy.storeBackupCodes)
        }
        return warnings.isEmpty
            ? [Diagnostic(check, .ok, "Every account in the vault has backup codes.")] : warnings
    }

    private var duplicateDiagnostic: Diagnostic {
        let check = "duplicates"
        guard let names = Self.names(of: nearDuplicates.compactMap(\.accounts.first)) else {
            return Diagnostic(check, .ok, "No two accounts have the same secret or the same name.")
        }
        return Diagnostic(
            check, .warning, "There is more than one account with the secret or the name of \(names).",
            remedy: DoctorRemedy.removeDuplicates)
    }

    private static func names(of accounts: [Account]) -> String? {
        accounts.isEmpty ? nil : accounts.map(\.label).formattedAsList(atMost: nameLimit)
    }
}
