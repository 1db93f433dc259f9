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
            let problem = Message("The new recovery code was not saved, so do not keep it.")
            throw Failure("\(problem.suggesting(VaultRemedy.issueRecoveryCode)) \(error)")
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
                    throw Failure("That code was not saved.", remedy: VaultRemedy.issueRecoveryCode)
                }
            }
        } catch {
            hasDeclinedRecoveryCode = true
            store.warn("\(error)")
        }
    }
}
