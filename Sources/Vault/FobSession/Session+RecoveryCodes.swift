import FobPrompts
import FobText
import FobVault

/// Keeping the user sure of which recovery code works.
extension Session {
    /// Issues a recovery code if a merge has taken away one that the user may rely on.
    ///
    /// - Parameter show: Runs before the code is saved: one that works but that nobody has would be worse than none.
    package func issueRecoveryCodeIfNeeded(show: (RecoveryCode) throws -> Void) throws {
        // A new way in is for someone who has proved who they are, not for whoever finds the vault unlocked.
        guard verifiedPassphrase != nil, let vault = opened?.vault,
            try vault.settingsRecords().needsNewRecoveryCode
        else {
            return
        }
        let code = RecoveryCode()
        try show(code)
        do {
            try vault.addRecoveryCode(code)
        } catch {
            throw Failure(
                "The new recovery code was not saved, so do not keep it. Run 'fob slots add'. \(error)")
        }
    }

    /// For an app, which keeps the code on screen until the user has written it down.
    package func issueRecoveryCodeIfNeeded() -> RecoveryCode? {
        var issued: RecoveryCode?
        return (try? issueRecoveryCodeIfNeeded { issued = $0 }) == nil ? nil : issued
    }

    /// ``issueRecoveryCodeIfNeeded(show:)`` in the middle of another job, which goes on whatever the answer.
    package func offerRecoveryCodeIfNeeded() {
        guard let prompter, !hasDeclinedRecoveryCode else { return }
        do {
            try issueRecoveryCodeIfNeeded { code in
                let question = "Your new recovery code is \(code.reveal()). Have you written it down?"
                guard try prompter.confirm(question, byDefault: false) else {
                    throw Failure("That code was not saved. Run 'fob slots add' for another.")
                }
            }
        } catch {
            hasDeclinedRecoveryCode = true
            store.warn("\(error)")
        }
    }

    /// What opens the vault besides its passphrase, for after a change of that.
    package func otherUnlockMethodsSummary() throws -> Message {
        let records = try unlock().records()
        let codes = records.recoveryMethods
        let ofCodes: Message =
            switch codes.count {
            case 0: "There is no recovery code: run 'fob slots add'."
            case 1: "The recovery code still works."
            default: "These still work: \(codes.map { "the \($0.label)" }.formattedAsList("and"))."
            }
        let keys = records.unlockMethods.filter { $0.type != UnlockMethod.recoveryType }.map {
            "the \($0.label)"
        }
        return keys.isEmpty ? ofCodes : "\(ofCodes) The vault also opens with \(keys.formattedAsList("and"))."
    }

    /// What the user must do after a change of key, if other computers share the vault.
    package var adviceForOtherComputers: Message? {
        guard let folder = device.syncFolder else { return nil }
        guard let vault = opened?.vault, (try? syncFolderStatus(vault))?.isForked == true else {
            return
                "This computer syncs through \(folder). Each other one pauses until you give it the new passphrase."
        }
        return
            "Another computer in \(folder) has a passphrase of its own. If that is yours, run 'fob sync join' there with the new one."
    }
}
