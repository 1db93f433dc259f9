import FobAccounts
import FobCodeList
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// One account's backup codes. They are as secret as its setup key, so showing or copying one needs the passphrase.
@MainActor @Observable package final class BackupCodesModel {
    /// Whether the user has entered the passphrase to see the whole list.
    package private(set) var isRevealed = false
    private var lastCopied: BackupCode?
    private let findOwner: @MainActor () -> BackupCodeOwner?
    private let live: LiveAccount?
    private let controller: VaultController
    private weak let workspace: WorkspaceModel?

    init(of live: LiveAccount, in workspace: WorkspaceModel) {
        findOwner = { live.account.map(BackupCodeOwner.account) }
        self.live = live
        self.workspace = workspace
        controller = workspace.controller
    }

    init(ofKeyAccount owner: BackupCodeOwner, in workspace: WorkspaceModel) {
        findOwner = { owner }
        live = nil
        self.workspace = workspace
        controller = workspace.controller
    }

    package var ownerLabel: String { findOwner()?.label ?? "" }

    package var count: BackupCodeCount { BackupCodeCount(codes) }

    /// What to do when few codes are left, or `nil` if there are enough.
    package var shortageWarning: String? {
        guard count.isLow else { return nil }
        return count.remaining == 0
            ? "Every code is used. Get new ones from the site, and replace these."
            : "Few codes are left. Get new ones from the site, and replace these."
    }

    package var hidesSecrets: Bool { !controller.isFocused }

    package var visibleCodes: [BackupCode] { isRevealed && !hidesSecrets ? codes : [] }

    /// The code that was just struck off, for typing it on another device.
    package var visibleCopiedCode: String? { hidesSecrets ? nil : lastCopied?.text.revealText() }

    /// How many codes the account's note seems to hold.
    package var codesInNoteCount: Int {
        live?.account.flatMap { BackupCodesInNote($0.note) }?.codes.count ?? 0
    }

    package func add() { openForm(replacing: false) }

    package func replace() { openForm(replacing: true) }

    package func reveal() async {
        guard let owner = findOwner() else { return }
        let revealed = await controller.attempt("Could Not Show Backup Codes") { session in
            session.prompter?.tell(Self.reasonForPassphrase(owner))
            return try session.revealBackupCodes(of: owner)
        }
        isRevealed = revealed != nil
    }

    package func conceal() {
        isRevealed = false
        lastCopied = nil
    }

    /// Strikes off the first unused code, and then copies it.
    package func copyNextCode() async {
        guard let owner = findOwner() else { return }
        let code = await controller.attempt("Could Not Use Backup Code") { [isRevealed] session in
            if isRevealed { return try session.unlock().update { try $0.spendBackupCode(of: owner) } }
            session.prompter?.tell(Self.reasonForPassphrase(owner))
            return try session.useBackupCode(of: owner).code
        }
        if let code { await copyStruckOff(code) }
    }

    /// Strikes off one of the visible codes, and then copies it.
    package func copy(_ code: BackupCode) async {
        if isRevealed, await set(code, used: true) { await copyStruckOff(code) }
    }

    package func markUnused(_ code: BackupCode) async {
        guard await set(code, used: false) else { return }
        lastCopied = nil
        controller.toasts.show("Backup code marked as unused")
    }

    package func remove() async {
        guard let owner = findOwner() else { return }
        let request = DialogRequest(
            .destructiveConfirmation("Remove"), "Remove the Backup Codes of \(owner.label)?",
            "They are removed from all your computers. The site will still accept the unused ones.")
        guard await controller.dialogs.confirm(request) else { return }
        let removed = await controller.updateRecords("Could Not Remove Backup Codes") { records in
            let codes = records.backupCodes(of: owner)
            try records.removeBackupCodes(of: owner)
            return codes
        }
        guard let removed else { return }
        conceal()
        controller.toasts.show("Backup codes removed") { [controller] in
            await controller.updateRecords("Could Not Undo") { try $0.addBackupCodes(removed, to: owner) }
        }
    }

    package func moveOutOfNote() async {
        guard let account = live?.account else { return }
        let movedCount = await controller.updateRecords("Could Not Move Backup Codes") {
            try $0.moveBackupCodesOutOfNote(of: account)
        }
        guard let movedCount else { return }
        controller.toasts.show(
            plural(
                movedCount, one: "Moved 1 code out of the note",
                other: "Moved \(movedCount) codes out of the note"))
    }

    private var codes: [BackupCode] { findOwner().map(controller.accountIndex.records.backupCodes) ?? [] }

    private func openForm(replacing: Bool) {
        guard let workspace, let owner = findOwner() else { return }
        conceal()
        workspace.addBackupCodes(to: owner, replacing: replacing)
    }

    private func set(_ code: BackupCode, used: Bool) async -> Bool {
        guard let owner = findOwner() else { return false }
        return await controller.updateRecords("Could Not Save Backup Code") {
            try $0.setBackupCode(code, of: owner, used: used)
        } != nil
    }

    private func copyStruckOff(_ code: BackupCode) async {
        guard controller.phase == .open else { return }
        lastCopied = code
        await controller.copy(code.text.revealText(), as: nil)
        guard controller.phase == .open else { return }
        controller.toasts.show("Copied and struck off") { [self] in await markUnused(code) }
    }

    private nonisolated static func reasonForPassphrase(_ owner: BackupCodeOwner) -> Message {
        "A backup code signs in to \(owner.label) without Fob."
    }
}

extension WorkspaceModel {
    /// Shows the backup codes of an account on a security key, which has no details page.
    package func showBackupCodes(ofKeyAccount owner: BackupCodeOwner) {
        sheet = .backupCodes(BackupCodesModel(ofKeyAccount: owner, in: self))
    }
}
