import FobAccounts
import FobAppModels
import FobDoctor
import FobGTK
import FobLinux
import FobMaintenance
import FobText
import FobVault
import Observation

@MainActor func checkUpPage(_ context: PageContext) -> Widget {
    let workspace = context.workspace
    let model = CheckUpModel(workspace)
    let checkUp = Derived(model.checkUp)
    return VBox {
        context.header {
            Button(icon: "view-refresh-symbolic", "Check Again", model.runChecks).enabled(
                if: !model.isChecking)
        }
        Form {
            Switcher(model.problems) { problems in
                guard !problems.isEmpty else { return nil }
                return Group("Problems") { for problem in problems { diagnosticRow(problem, in: workspace) } }
            }
            Switcher(checkUp.value.lowOnBackupCodes) { lowOnBackupCodesGroup($0, in: workspace) }
            Switcher(checkUp.value.nearDuplicates) { duplicatesGroup($0, in: workspace) }
            withoutBackupCodesGroup(checkUp, in: workspace)
            securityKeysGroup(model, in: workspace)
            computerGroup(model, in: workspace)
        }
        reloader(whenChanged: model.usableKeys, model.readKeys)
    }.task(model.runChecks).onShow { $0.focusWithin() }
}

@MainActor private func lowOnBackupCodesGroup(_ accounts: [Account], in workspace: WorkspaceModel) -> Widget?
{
    guard !accounts.isEmpty else { return nil }
    return shortList("Running Out of Backup Codes", "Get new codes from each site.", accounts) { account in
        Row.button(account.label, account.backupCodeCount.summary, "Replace…") {
            workspace.addBackupCodes(to: .account(account), replacing: true)
        }
    }
}

@MainActor private func duplicatesGroup(_ groups: [NearDuplicates], in workspace: WorkspaceModel) -> Widget? {
    let rows = groups.flatMap { group in
        group.accounts.map { (account: $0, text: group.explanation(for: $0)) }
    }
    guard !rows.isEmpty else { return nil }
    return shortList("Possible Duplicates", DoctorRemedy.removeDuplicates.appAdvice, rows) { account, text in
        linkRow(account.label, text) { workspace.showDetails(of: account) }
    }
}

@MainActor private func withoutBackupCodesGroup(_ checkUp: Derived<CheckUp>, in workspace: WorkspaceModel)
    -> Widget
{
    // The list is rebuilt when an account gets its codes, and must then stay as long as it was.
    let length = ListLength()
    return Switcher(checkUp.value.withoutBackupCodes) { accounts in
        guard !accounts.isEmpty else { return nil }
        let count = accounts.count.withThousandsSeparators
        return shortList(
            plural(
                accounts.count, one: "1 Account Without Backup Codes",
                other: "\(count) Accounts Without Backup Codes"),
            "They get you in when you cannot use Fob. \(DoctorRemedy.storeBackupCodes.appAdvice)", accounts,
            length: length
        ) { account in
            guard BackupCodesInNote(account.note) == nil else {
                return linkRow(account.label, "Its note seems to hold some") {
                    workspace.showDetails(of: account)
                }
            }
            return Row.button(account.label, "", "Add…") { workspace.addBackupCodes(to: .account(account)) }
        }
    }
}

@MainActor private func securityKeysGroup(_ model: CheckUpModel, in workspace: WorkspaceModel) -> Widget {
    VBox(spacing: 24) {
        Switcher(model.accountsOnOneKey) { findings in
            Group(
                "Accounts on One Security Key Only",
                findings.isEmpty ? "" : DoctorRemedy.addToSecondKey.appAdvice
            ) {
                statusRow(model.keySummary)
                for finding in findings {
                    Row.button(finding.owner.label, finding.detail, "Backup Codes…") {
                        workspace.showBackupCodes(ofKeyAccount: finding.owner)
                    }
                }
            }
        }
        Switcher(model.keyAccountsWithBackupCodes) { owners in
            guard !owners.isEmpty else { return nil }
            return shortList("Backup Codes of Accounts on Keys", "They work without the key.", owners) {
                owner in
                linkRow(owner.label) { workspace.showBackupCodes(ofKeyAccount: owner) }
            }
        }
    }
}

@MainActor private func computerGroup(_ model: CheckUpModel, in workspace: WorkspaceModel) -> Widget {
    let passed = Disclosure()
    return Switcher([model.warnings, model.passedChecks]) { _ in
        let count = model.passedChecks.count
        return Group("Vault and Computer") {
            statusRow("Checking…").visible(if: model.isChecking && count == 0)
            for diagnostic in model.warnings { diagnosticRow(diagnostic, in: workspace) }
            if count > 0 { passed.row(plural(count, one: "1 Check Passed", other: "\(count) Checks Passed")) }
            for diagnostic in model.passedChecks {
                diagnosticRow(diagnostic, in: workspace).visible(if: passed.isOpen)
            }
        }
    }
}

/// How many rows of a long list are shown.
@MainActor @Observable private final class ListLength {
    var value = 3
}

/// A group with the first few of its rows, and a button for more.
@MainActor private func shortList<Item>(
    _ title: String, _ text: String, _ items: [Item], length: ListLength = ListLength(),
    row: @escaping (Item) -> Widget
) -> Widget {
    Switcher(length.value) { shownCount in
        // A single hidden row would take no more room than the button.
        let shown = items.count == shownCount + 1 ? items[...] : items.prefix(shownCount)
        return Group(title, text) {
            for item in shown { row(item) }
            if shown.count < items.count {
                linkRow("Show More", icon: "pan-down-symbolic") { length.value += 100 }
            }
        }
    }
}

extension NearDuplicates {
    fileprivate func explanation(for account: Account) -> String {
        let added = TimeFormat.date(account.addedAt)
        return shareSecret
            ? "Same secret as another. Added \(added)" : "Same name, different secret. Added \(added)"
    }
}
