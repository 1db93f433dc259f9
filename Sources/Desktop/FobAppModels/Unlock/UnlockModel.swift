import FobLinux
import FobMaintenance
import FobOTP
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// The ways into a vault: making it, joining it, unlocking it and recovering it.
@MainActor @Observable package final class UnlockModel {
    package var passphrase = "" { didSet { if !passphrase.isEmpty { errorMessage = "" } } }
    package var confirmation = "" { didSet { if !confirmation.isEmpty { errorMessage = "" } } }
    package private(set) var canUnlockWithSecurityKey = false
    package var isCreating = false { didSet { clearFields() } }
    package private(set) var errorMessage = ""
    /// A new one, until the user has written it down. It waits out a lock, unseen.
    private var recoveryCode: RecoveryCode?
    /// If not, the recovery code could end up in a clipboard history, so saving and printing are offered first.
    /// `nil` until the desktop has answered.
    package private(set) var isCopyingSafe: Bool?
    private let controller: VaultController

    init(controller: VaultController) { self.controller = controller }

    package var hidesSecrets: Bool { !controller.isFocused }

    package var advice: String {
        (try? Passphrase(Secret(passphrase.utf8)))?.isShort == true && !passphrase.isEmpty
            ? "That is short. Five random words are far harder to guess." : ""
    }

    package var hasRecoveryCode: Bool { recoveryCode != nil && controller.phase == .open }

    /// `nil` while the window is not in front.
    package var visibleRecoveryCode: String? {
        controller.isFocused && hasRecoveryCode ? recoveryCode?.reveal() : nil
    }

    package func create() async {
        guard !passphrase.isEmpty else { return errorMessage = "Type a passphrase." }
        guard passphrase == confirmation else {
            return errorMessage = "The two passphrases differ. Type them again."
        }
        guard let code = await submit({ try $0.create(passphrase: $1).1 }) else { return }
        isCreating = false
        await show(code)
    }

    package func unlock() async {
        guard !passphrase.isEmpty else { return }
        if await submit({ try $0.unlock(typed: $1) }) == false {
            errorMessage = "Wrong passphrase. Try again."
        }
    }

    package func checkForSecurityKey() async {
        canUnlockWithSecurityKey =
            await controller.readStore { try !$0.read(.header).header.securityKeyCredentialIDs.isEmpty }
            == true
    }

    package func unlockWithSecurityKey() async {
        await controller.attempt("Not Unlocked") { session in
            try VaultCeremony(session: session, until: Cancellation()).unlockWithSecurityKey()
            if session.device.isKeyringSuspended { try? session.stayUnlocked(for: nil) }
        }
    }

    package func join() async {
        guard let folder = await controller.chooseFolder("Choose the Sync Folder") else { return }
        let joined = await controller.attempt("Not Joined") { session in
            (
                didTakeKeys: try session.joinSync(in: folder, passphrase: nil),
                code: session.issueRecoveryCodeIfNeeded()
            )
        }
        guard let joined, joined.didTakeKeys else { return }
        if let code = joined.code { return await show(code) }
        controller.toasts.warn("The synced vault's passphrase and recovery code now hold on this computer.")
    }

    package func recover() async { await recover(from: nil) }

    /// For a computer that has no vault.
    package func recoverFromFolder() async {
        if let folder = await controller.chooseFolder("Choose the Sync Folder, or One with a Saved Copy") {
            await recover(from: folder)
        }
    }

    private func recover(from source: Path?) async {
        let recovered: RecoveryCode?? = await controller.attempt("Not Recovered") { session in
            guard let user = session.suppliedPrompter else { return nil }
            user.tell("Type the code that you wrote down when you made the vault.")
            _ = try session.recover(
                from: source, code: { try session.askRecoveryCode(of: user) },
                newPassphrase: { try session.newPassphrase() })
            session.adviceForOtherComputers.map(session.store.warn)
            return session.issueRecoveryCodeIfNeeded()
        }
        guard let newCode = recovered else { return }
        controller.toasts.show("The new passphrase is set")
        if let newCode { await show(newCode) }
    }

    package func replaceRecoveryCode() async {
        let code = RecoveryCode()
        let replaced: Void? = await controller.attempt("Not Changed") { session in
            session.prompter?.tell("The recovery code that you have will stop working.")
            let (vault, passphrase) = try session.authenticateForNewKey()
            session.adopt(try vault.replacingRecoveryCode(with: code, passphrase: passphrase))
        }
        if replaced != nil { await show(code) }
    }

    package func copyRecoveryCode() async {
        if let code = visibleRecoveryCode { await controller.copy(code, accountLabel: "it") }
    }

    package func saveRecoveryCode() async {
        guard let sheet = recoverySheet,
            let path = await controller.chooseSaveLocation(
                "Save the Recovery Code", suggestedName: "fob-recovery-code.txt")
        else { return }
        let saved: Void? = await controller.attempt("Not Saved") { session in
            try session.store.checkMayWrite(to: path)
            try path.save(Array(sheet.map { $0 + "\n" }.joined().utf8))
        }
        if saved != nil { controller.toasts.show("Saved it, unencrypted. Keep the file off this computer") }
    }

    package func printRecoveryCode() async {
        // The dialog can outlast a lock, after which there is no sheet.
        await controller.reportingErrors("Not Printed") {
            try await controller.platform.print("Fob recovery code") { self.recoverySheet }
        }
    }

    /// What is saved or printed, which must still make sense years later.
    private var recoverySheet: [String]? {
        guard hasRecoveryCode, let code = recoveryCode?.reveal() else { return nil }
        return [
            "Fob recovery code", "", code, "", "It opens your vault if you forget the passphrase.",
            "Choose Use the Recovery Code in the app, or run 'fob recover'.",
            "Made \(TimeFormat.local(controller.clock.now)).",
        ]
    }

    /// Whether the window was closed on a recovery code, which the user may then not have.
    package var hasUnconfirmedRecoveryCode: Bool {
        recoveryCode == nil && controller.device[text: Self.codeState] == "shown"
    }

    package func confirmRecoveryCode() async {
        await controller.remember("written down", as: Self.codeState)
        recoveryCode = nil
    }

    private static let codeState = "recovery-code"

    private func show(_ code: RecoveryCode) async {
        recoveryCode = code
        await controller.remember("shown", as: Self.codeState)
        isCopyingSafe = await controller.platform.protectsCopies()
    }

    private func submit<Value: Sendable>(_ work: @escaping @Sendable (Session, Passphrase) throws -> Value)
        async -> Value?
    {
        guard !controller.isBusy else { return nil }
        let typed = Secret(passphrase.utf8)
        defer { (passphrase, confirmation) = ("", "") }
        do {
            return try await controller.perform { try work($0, Passphrase(typed)) }
        } catch {
            if !(error is CancellationError) { errorMessage = Failure(error).description }
            return nil
        }
    }

    private func clearFields() { (passphrase, confirmation, errorMessage) = ("", "", "") }
}
