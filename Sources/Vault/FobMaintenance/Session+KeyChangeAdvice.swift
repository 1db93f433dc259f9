import FobSession
import FobText
import FobVault

/// What to tell the user after the passphrase or the recovery code has changed.
extension Session {
    /// Says what opens the vault besides its passphrase.
    package func otherUnlockMethodsSummary() throws -> Message {
        let records = try unlock().records()
        let codes = records.recoveryMethods
        let issueTimes = codes.map { $0.issueTime ?? $0.id.short }.formattedAsList(.and)
        let aboutCodes: Message =
            switch codes.count {
            case 0: Message("There is no recovery code.").suggesting(VaultRemedy.issueRecoveryCode)
            case 1: "The recovery code still works."
            default: "The recovery codes issued \(issueTimes) still work."
            }
        let keys = records.unlockMethods.filter { !$0.isRecoveryCode }
        guard !keys.isEmpty else { return aboutCodes }
        let names = keys.map(\.nameOrID).formattedAsList(.and)
        let aboutKeys = plural(
            keys.count, one: "The vault also opens with the security key \(names).",
            other: "The vault also opens with the security keys \(names).")
        return "\(aboutCodes) \(aboutKeys)"
    }

    /// What the user must do after a change of key, if other computers share the vault.
    package var adviceForOtherComputers: Message? {
        guard let folder = device.syncFolder else { return nil }
        guard let vault = opened?.vault, let folderStatus = try? syncFolderStatus(vault),
            folderStatus.isForked
        else {
            return
                "This computer syncs through \(folder). Each other one pauses until you give it the new passphrase."
        }
        return Message("Another computer in \(folder) has a passphrase of its own.")
            .suggesting(SyncRemedy.joinOnOtherComputer)
    }
}
