import FobClipboard
import FobCodeList
import FobDoctor
import FobHardware
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobSession
import FobText
import FobVault
import Observation

/// The doctor's checks, and the check-up of the accounts.
@MainActor @Observable package final class CheckUpModel {
    /// An account that no other key, and not the vault, was seen to have.
    package struct KeyFinding: Equatable {
        package let owner: BackupCodeOwner
        package let detail: String
    }

    /// This is `nil` until the first checks have finished.
    private var diagnostics: [Diagnostic]?
    package private(set) var isChecking = false
    private var keys: KeyComparison
    private let environment: Environment
    private let controller: VaultController
    private let securityKeys: SecurityKeysModel

    package init(_ workspace: WorkspaceModel, environment: Environment = .current) {
        self.environment = environment
        controller = workspace.controller
        securityKeys = workspace.securityKeys
        keys = KeyComparison(at: workspace.controller.clock.now)
    }

    package var checkUp: CheckUp { CheckUp(controller.accountIndex.accounts) }

    package var problems: [Diagnostic] { checks(with: .problem) }

    package var warnings: [Diagnostic] { checks(with: .warning) }

    package var passedChecks: [Diagnostic] { checks(with: .ok) }

    package var usableKeys: [SecurityKeySection] { securityKeys.usableSections }

    /// Says which keys were compared, because nothing is known about the others.
    package var keySummary: String {
        guard !keys.keyLabels.isEmpty else {
            return
                "No key was checked. If you keep accounts on security keys, plug them in, together or in turn."
        }
        let checked = "Checked \(keys.keyLabels.formattedAsList(.and))."
        return accountsOnOneKey.isEmpty
            ? "\(checked) Each account has a copy on another key or in the vault."
            : "\(checked) If you have another key, plug it in now. These accounts were found in one place only."
    }

    package var accountsOnOneKey: [KeyFinding] {
        let index = controller.accountIndex
        return keys.accountsOnOneKey(besides: index.accounts + index.trashed).map { account in
            let owner = BackupCodeOwner.keyAccount(
                id: account.id, issuer: account.credential.issuer, name: account.credential.name)
            return KeyFinding(owner: owner, detail: "Only on \(account.key.label)")
        }
    }

    /// Their codes are needed most when the key is lost, so they are listed whether or not it is connected.
    package var keyAccountsWithBackupCodes: [BackupCodeOwner] {
        controller.accountIndex.records.keyAccountsWithBackupCodes.sorted { $0.label < $1.label }
    }

    package func runChecks() async {
        guard !isChecking else { return }
        isChecking = true
        defer { isChecking = false }
        let found = await controller.attempt("Could Not Run the Checks") { [environment] session in
            let clipboard = try? Clipboard(
                home: session.store.folder, environment: environment, terminal: nil)
            return try Doctor(session: session, environment: environment, clipboard: clipboard).diagnostics()
        }
        diagnostics = found ?? diagnostics
    }

    /// Adds the connected keys to the comparison. Those that were unplugged stay in it.
    package func readKeys() async {
        for key in usableKeys.compactMap(\.key) {
            // Another program may be using the key, and nothing would read it again until it is replugged.
            for attempt in 1...3 {
                if attempt > 1 { try? await Task.sleep(for: .seconds(1)) }
                let accounts = try? await runBlocking { [time = keys.time] in
                    try key.accounts(at: time, includingHidden: true)
                }
                if let accounts {
                    keys.add(accounts, on: key)
                    break
                }
            }
        }
    }

    private func checks(with status: Diagnostic.Status) -> [Diagnostic] {
        (diagnostics ?? []).filter { $0.status == status }
    }
}
