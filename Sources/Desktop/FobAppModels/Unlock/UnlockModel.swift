import FobLinux
import FobMaintenance
import FobOTP
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// Creates, joins, unlocks and recovers a vault, and shows its recovery code.
@MainActor @Observable package final class UnlockModel {
    /// Whether the clipboard keeps a copy out of its history. If it does not, saving and printing are offered first.
    package enum CopySafety {
        case unknown, safe, unsafe
    }

    package var passphrase = "" { didSet { if !passphrase.isEmpty { errorMessage = "" } } }
    package var confirmation = "" { didSet { if !confirmation.isEmpty { errorMessage = "" } } }
    package private(set) var canUnlockWithSecurityKey = false
    package var isCreating = false { didSet { clearFields() } }
    package private(set) var errorMessage = ""
    /// A new recovery code, until the user confirms that they have it. While the vault is locked it is kept but hidden.
    private var recoveryCode: RecoveryCode?
    package private(set) var copySafety = CopySafety.unknown
    private let controller: VaultController

    init(controller: VaultController) { self.controller = controller }

    package var hidesSecrets: Bool { !controller.isFocused }

    /// A hint about the passphrase that is being typed, or an empty string.
    package var advice: String {
        guard !passphrase.isEmpty, let typed = try? Passphrase(Secret(passphrase.utf8)), typed.isShort else {
            return ""
        }
        return "This passphrase is short. Five random words are much harder to guess."
    }

    package var hasRecoveryCode: Bool { recoveryCode != nil && controller.phase == .open }

    /// This is `nil` while the window does not have the focus.
    package var visibleRecoveryCode: String? {
        controller.isFocused && hasRecoveryCode ? recoveryCode?.reveal() : nil
    }

    package func create() async {
        guard !passphrase.isEmpty else {
            errorMessage = "Enter a passphrase."
            return
        }
        guard passphrase == confirmation else {
            errorMessage = "The passphrases do not match. Enter them again."
            return
        }
        guard let code = await submit({ try $0.create(passphrase: $1).1 }) else { return }
        isCreating = false
        await show(code)
    }

    package func unlock() async {
        guard !passphrase.isEmpty else { return }
        guard let isCorrect = await submit({ try $0.unlock(typed: $1) }) else { return }
        if !isCorrect {
            errorMessage = "Wrong passphrase. Try again."
        }
    }

    package func checkForSecurityKey() async {
        canUnlockWithSecurityKey =
            await controller.readStore { try !$0.read(.header).header.securityKeyCredentialIDs.isEmpty }
            ?? false
    }

    package func unlockWithSecurityKey() async {
        await controller.attempt("Could Not Unlock") { session in
            try PasskeyCeremony(session: session, until: Cancellation()).unlockWithSecurityKey()
            if session.device.isKeyringSuspended { try? session.stayUnlocked(for: nil) }
        }
    }

    package func join() async {
        guard let folder = await controller.chooseFolder("Choose the Sync Folder") else { return }
        let joined = await controller.attempt("Could Not Join Vault") { session in
            (
                didTakeKeys: try session.joinSync(in: folder, passphrase: nil),
                code: session.issueRecoveryCodeIfNeeded()
            )
        }
        guard let joined, joined.didTakeKeys else { return }
        if let code = joined.code { return await show(code) }
        controller.toasts.inform("This computer now uses the synced vault's passphrase and recovery code.")
    }

    package func recover() async { await recover(from: nil) }

    /// Recovers the vault from a sync folder or a backup, on a computer that has none.
    package func recoverFromFolder() async {
        if let folder = await controller.chooseFolder("Choose the Sync Folder or a Folder with a Backup") {
            await recover(from: folder)
        }
    }

    private func recover(from source: Path?) async {
        let recovered: RecoveryCode?? = await controller.attempt("Could Not Recover Vault") { session in
            guard let prompter = session.suppliedPrompter else { return nil }
            prompter.tell("Enter the recovery code that you wrote down when you created the vault.")
            _ = try session.recover(
                from: source, code: { try session.askRecoveryCode(of: prompter) },
                newPassphrase: { try session.newPassphrase() })
            session.adviceForOtherComputers.map(session.store.warn)
            return session.issueRecoveryCodeIfNeeded()
        }
        guard let newCode = recovered else { return }
        controller.toasts.show("Passphrase changed")
        if let newCode { await show(newCode) }
    }

    package func replaceRecoveryCode() async {
        let code = RecoveryCode()
        let replaced: Void? = await controller.attempt("Could Not Replace Recovery Code") { session in
            session.prompter?.tell("Your current recovery code will stop working.")
            let (vault, passphrase) = try session.authenticateForNewKey()
            session.adopt(try vault.replacingRecoveryCode(with: code, passphrase: passphrase))
        }
        if replaced != nil { await show(code) }
    }

    package func copyRecoveryCode() async {
        if let code = visibleRecoveryCode { await controller.copy(code, as: .recoveryCode) }
    }

    package func saveRecoveryCode() async {
        guard let sheet = recoverySheet,
            let path = await controller.chooseSaveLocation(
                "Save the Recovery Code", suggestedName: "fob-recovery-code.txt")
        else { return }
        let saved: Void? = await controller.attempt("Could Not Save Recovery Code") { session in
            try session.store.checkMayWrite(to: path)
            try path.save(Array(sheet.map { $0 + "\n" }.joined().utf8))
        }
        if saved != nil {
            controller.toasts.show("Saved without encryption. Move the file off this computer")
        }
    }

    package func printRecoveryCode() async {
        // The vault can lock while the dialog is open, so the text is read only afterward.
        await controller.reportingErrors("Could Not Print") {
            try await controller.platform.print("Fob recovery code") { self.recoverySheet }
        }
    }

    /// The lines that are saved or printed, which must still make sense years later.
    private var recoverySheet: [String]? {
        guard hasRecoveryCode, let code = recoveryCode?.reveal() else { return nil }
        return [
            "Fob recovery code", "", code, "", "It opens your vault if you forget the passphrase.",
            "To use it, open Fob and choose Use the Recovery Code.",
            "Created \(TimeFormat.local(controller.clock.now)).",
        ]
    }

    /// Whether the window was closed while it showed a new recovery code, so that the user may not have it.
    package var hasUnconfirmedRecoveryCode: Bool {
        recoveryCode == nil && controller.device[text: Self.recoveryCodeStateKey] == "shown"
    }

    package func confirmRecoveryCode() async {
        await controller.remember("written down", as: Self.recoveryCodeStateKey)
        recoveryCode = nil
    }

    private static let recoveryCodeStateKey = "recovery-code"

    private func show(_ code: RecoveryCode) async {
        recoveryCode = code
        await controller.remember("shown", as: Self.recoveryCodeStateKey)
        copySafety = await controller.platform.protectsCopies() ? .safe : .unsafe
    }

    private func submit<Value: Sendable>(_ work: @escaping @Sendable (Session, Passphrase) throws -> Value)
        async -> Value?
    {
        guard !controller.isBusy else { return nil }
        let typed = Secret(passphrase.utf8)
        defer {
            passphrase = ""
            confirmation = ""
        }
        do {
            return try await controller.perform { try work($0, Passphrase(typed)) }
        } catch {
            if !(error is CancellationError) { errorMessage = error.appText }
            return nil
        }
    }

    private func clearFields() {
        passphrase = ""
        confirmation = ""
        errorMessage = ""
    }
}
