import FobPrompts
import FobText
import FobVault

/// Replacing a recovery code that a merge has revoked, so that the user always knows which code works.
extension Session {
    /// Issues a recovery code if a merge has taken away one that the user may rely on.
    ///
    /// - Parameter show: Runs before the code is saved, because a working code that nobody has is worse than
    ///   none.
    package func issueRecoveryCodeIfNeeded(show: (RecoveryCode) throws -> Void) throws {
        // Only someone who has typed the passphrase gets a new code. Finding the vault unlocked is not
        // enough.
        guard verifiedPassphrase != nil, let vault = opened?.vault,
            try vault.recordsWithoutAccounts().needsNewRecoveryCode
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

    /// Issues and returns the code, for an app that shows it until the user has written it down.
    package func issueRecoveryCodeIfNeeded() -> RecoveryCode? {
        var issued: RecoveryCode?
        do {
            try issueRecoveryCodeIfNeeded { issued = $0 }
            return issued
        } catch {
            return nil
        }
    }

    /// Offers a new recovery code in the middle of another job. That job continues whatever the user answers.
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
