import FobCodeList
import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobUnicode
import FobVault
import Observation

/// The form into which the user pastes a site's backup codes. It shows what it understood before anything is saved.
@MainActor @Observable package final class BackupCodeForm {
    /// The account's live code stays in view, because the site may still be waiting for it.
    package let live: LiveAccount?
    package let isReplacing: Bool
    package var text = ""
    /// Whether each line is one code exactly as it is written, for a list that Fob reads wrongly.
    package var takesEachLine = false
    private let owner: BackupCodeOwner
    private let controller: VaultController
    private let close: () -> Void
    @ObservationIgnored private var isSaving = false

    init(for owner: BackupCodeOwner, replacing: Bool, in workspace: WorkspaceModel) {
        self.owner = owner
        isReplacing = replacing
        live = if case .account(let account) = owner { LiveAccount(account, in: workspace) } else { nil }
        controller = workspace.controller
        close = { [weak workspace] in if case .backupCodeForm = workspace?.sheet { workspace?.sheet = nil } }
    }

    package var ownerLabel: String { owner.label }

    package var hidesSecrets: Bool { !controller.isFocused }

    package var isEmpty: Bool { text.trimmed.isEmpty }

    package var hasError: Bool { !isEmpty && (try? list()) == nil }

    /// What was understood, or why nothing was.
    package var summary: String {
        do { return try list().summary } catch { return error.appText }
    }

    /// The codes that would be saved.
    package var visibleCodes: [String] {
        hidesSecrets ? [] : ((try? list())?.codes ?? []).map { $0.text.revealText() }
    }

    package func chooseFile() async {
        guard let path = await controller.chooseFiles("Open a File of Backup Codes").first else { return }
        let contents = await controller.reportingErrors("Could Not Read File") {
            try await runBlocking { try path.open().readAll(limit: BackupCodeList.sizeLimit) }
        }
        guard let contents else { return }
        guard TextFile.isText(contents) else {
            return controller.dialogs.showNotice(
                "Could Not Read File", "That is not a text file. Open it, and copy the codes from it.")
        }
        text = TextFile.utf8(contents).revealText()
    }

    package func save() async {
        guard !isSaving else { return }
        isSaving = true
        defer { isSaving = false }
        let errorTitle = "Could Not Save Backup Codes"
        guard let codes = await controller.reportingErrors(errorTitle, { try list().codes }) else { return }
        let old = await controller.updateRecords(errorTitle) { [owner, isReplacing] records in
            let old = records.backupCodes(of: owner)
            try records.addBackupCodes(codes, to: owner, replacing: isReplacing)
            return old
        }
        guard let old else { return }
        close()
        let message: String = plural(
            codes.count, one: "Saved 1 backup code", other: "Saved \(codes.count) backup codes")
        guard isReplacing else { return controller.toasts.show(message) }
        // The new codes stay, because the site may never show them again.
        controller.toasts.show(message) { [controller, owner] in
            let restored = await controller.updateRecords("Could Not Undo") {
                try $0.addBackupCodes(old, to: owner)
            }
            if restored != nil { controller.toasts.show("The previous codes are back, after the new ones") }
        }
    }

    /// Asks before pasted codes are discarded, and returns whether the form may close.
    func confirmClosing() async -> Bool {
        guard !isEmpty else { return true }
        return await controller.dialogs.confirm(
            DialogRequest(
                .destructiveConfirmation("Discard"), "Discard These Backup Codes?",
                "They have not been saved, and the site may not show them again."))
    }

    private func list() throws -> BackupCodeList {
        let contents = Secret(text.utf8)
        return try takesEachLine ? BackupCodeList(eachLineOf: contents) : BackupCodeList(parsing: contents)
    }
}

extension WorkspaceModel {
    package func addBackupCodes(to owner: BackupCodeOwner, replacing: Bool = false) {
        sheet = .backupCodeForm(BackupCodeForm(for: owner, replacing: replacing, in: self))
    }

    /// The account that was just added, for as long as it has no backup codes. Sites show them right after the setup.
    package var accountAwaitingBackupCodes: Account? {
        guard let id = justAddedID, let account = controller.accountIndex.accounts[id: id] else { return nil }
        return account.backupCodeCount.total == 0 ? account : nil
    }
}
