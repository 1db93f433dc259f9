import FobLinux
import FobSession
import FobText
import FobVault
import Observation

/// A new recovery code, which the user must save, print or write down before they go on.
@MainActor @Observable package final class RecoveryCodeModel: Equatable {
    /// Whether the clipboard keeps a copy out of its history. If it does not, saving and printing are offered first.
    package enum CopySafety {
        case unknown, safe, unsafe
    }

    package internal(set) var copySafety = CopySafety.unknown
    /// What the user should do with the copy that they have made. It is `nil` until they have made one.
    package private(set) var keptAdvice: String?
    /// Whether the code is hidden, so that the user types its end from their own copy.
    package var isCheckingCopy = false { didSet { typedEnding = "" } }
    package var typedEnding = "" { didSet { errorMessage = "" } }
    package private(set) var errorMessage = ""
    private let code: RecoveryCode
    private let controller: VaultController

    init(_ code: RecoveryCode, controller: VaultController) {
        self.code = code
        self.controller = controller
    }

    nonisolated package static func == (left: RecoveryCodeModel, right: RecoveryCodeModel) -> Bool {
        left === right
    }

    package var isKept: Bool { keptAdvice != nil }

    /// This is `nil` while the vault is locked, or the window does not have the focus.
    package var visibleCode: String? {
        controller.isFocused && controller.phase == .open && !isCheckingCopy ? code.reveal() : nil
    }

    package func copy() async {
        if let visibleCode { await controller.copy(visibleCode, as: .recoveryCode) }
    }

    package func save() async {
        guard let sheet,
            let path = await controller.chooseSaveLocation(
                "Save the Recovery Code", suggestedName: "fob-recovery-code.txt")
        else { return }
        let saved: Void? = await controller.attempt("Could Not Save Recovery Code") { session in
            try session.store.checkMayWrite(to: path)
            try path.save(Array(sheet.map { $0 + "\n" }.joined().utf8))
        }
        guard saved != nil else { return }
        keptAdvice =
            "Saved without encryption. Move the file to a USB drive or another safe place, so that it is not only on this computer."
    }

    package func print() async {
        var wasDrawn = false
        await controller.reportingErrors("Could Not Print") {
            try await controller.platform.print("Fob recovery code") {
                // The vault can lock while the dialog is open, so the text is read only afterward.
                wasDrawn = self.sheet != nil
                return self.sheet
            }
            if wasDrawn { keptAdvice = "Check that the page has printed, and keep it somewhere safe." }
        }
    }

    /// Compares what the user typed with the last two groups.
    package func checkCopy() {
        guard code.ends(withTyped: typedEnding) else {
            errorMessage = "That is not how the code ends. Show the code, and check your copy."
            return
        }
        keptAdvice = "That matches. Keep your copy somewhere safe, away from this computer."
        isCheckingCopy = false
    }

    /// The lines that are saved or printed, which must still make sense years later.
    private var sheet: [String]? {
        guard controller.phase == .open else { return nil }
        return [
            "Fob recovery code", "", code.reveal(), "", "It opens your vault if you forget the passphrase.",
            "To use it, open Fob and choose Use the Recovery Code.",
            "Keep it away from the computer that has the vault.",
            "Created \(TimeFormat.dateAndTime(controller.clock.now)).",
        ]
    }
}
