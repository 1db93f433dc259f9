import FobLinux
import FobText

/// The vault is missing or cannot be read. It is never treated as an empty one.
package struct UnreadableVault: FailureConvertible, CustomStringConvertible {
    package let problem: VaultFileProblem
    /// Whether a backup may replace it.
    package let isReplaceable: Bool
    private let message: Message

    init(store: VaultStore, error: any Error) {
        problem = VaultFileProblem(error)
        let explanation = Message(problem.explanation(forFile: store.path.description))
        if case VaultError.newerFormat = error {
            // A vault that a newer Fob wrote is not broken.
            isReplaceable = false
            message = explanation.suggesting(CommonRemedy.upgrade)
        } else if store.path.isBrokenLink {
            // A restore would separate this computer from the real vault, whose drive may only be unmounted.
            isReplaceable = false
            let text: Message =
                "The vault \(store.path) is a link to a file that is not there."
            message = text.suggesting(VaultFileRemedy.mountDrive).suggesting(
                VaultRemedy.removeLinkAndRestore(backupName: store.backups.newestIntact?.name))
        } else {
            isReplaceable = true
            message = Self.messageForReplaceableVault(in: store, explanation: explanation)
        }
    }

    package var failure: Failure { Failure(message, code: .unreadableVault) }

    package var description: String { message.description }

    private static func messageForReplaceableVault(in store: VaultStore, explanation: Message) -> Message {
        if store.isNew {
            return Message("There is no vault in \(store.folder) yet.").suggesting(
                VaultRemedy.createOrRecoverVault)
        }
        if let backup = store.backups.newestIntact {
            return explanation.suggesting(VaultRemedy.restoreBackup(name: backup.name))
        }
        return (explanation + " It has no good backup.").suggesting(VaultRemedy.restoreSavedCopy)
    }
}
