import FobLinux
import FobPasskeys
import FobPrompts
import FobSession
import Observation

/// The passkeys that were read from a security key, and deleting them. The key's PIN is never kept.
@MainActor @Observable package final class KeyPasskeysModel {
    package private(set) var contents: KeyContents
    private let unlockingVault: [KeyPasskey]
    private let controller: VaultController

    /// Asks for a key and its PIN. It fails if the user cancels, or after it has shown an error.
    init?(readingKeyWith controller: VaultController) async {
        let read = await controller.attempt("Could Not Read the Key") { session in
            let contents = try PasskeyCeremony(session: session, until: Cancellation()).passkeysOnKey()
            return (contents, try contents.passkeys.filter(session.store.isUnlocked))
        }
        guard let read else { return nil }
        self.controller = controller
        contents = read.0
        unlockingVault = read.1
    }

    package func unlocksVault(_ passkey: KeyPasskey) -> Bool { unlockingVault.contains(passkey) }

    package func delete(_ passkey: KeyPasskey) async {
        let request = DialogRequest(
            .destructiveConfirmation("Delete"), "Delete Passkey from the Key?",
            "\(passkey.label) will be erased. \(passkey.deletionWarning)")
        guard await controller.dialogs.confirm(request) else { return }
        let deleted = await controller.attempt("Could Not Delete Passkey") {
            try PasskeyCeremony(session: $0, until: Cancellation()).deletePasskeyOnKey { _ in passkey }
        }
        guard deleted != nil else { return }
        contents.remove(passkey)
        controller.toasts.show("Deleted \(passkey.label)")
    }
}

extension WorkspaceModel {
    package func showKeyPasskeys() async {
        guard let model = await KeyPasskeysModel(readingKeyWith: controller) else { return }
        sheet = .keyPasskeys(model)
    }
}
