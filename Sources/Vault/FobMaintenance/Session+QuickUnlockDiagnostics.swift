import FobSession
import FobText
import FobVault

extension Session {
    /// The checks of the PIN and the fingerprint. There are none unless the vault has been opened and one is on.
    package var quickUnlockDiagnostics: [Diagnostic] {
        guard let choices = try? opened?.vault.quickUnlock(), choices.isOn else { return [] }
        let readerProblem = choices.usesFingerprint ? FingerprintProblem.check() : nil
        return [agentDiagnostic(for: choices)]
            + [readerProblem].compactMap(\.self).map {
                Diagnostic(Diagnostic.Check.fingerprint, .warning, $0.message)
            }
    }

    private func agentDiagnostic(for choices: QuickUnlock) -> Diagnostic {
        let check = Diagnostic.Check.pin
        guard device.usesAgent else {
            return Diagnostic(
                check, .warning, "A PIN or a fingerprint needs the agent, which is off.",
                remedy: UnlockRemedy.turnOnAgent)
        }
        guard verificationMethods() != .passphraseOnly else {
            return Diagnostic(
                check, .warning, "The PIN or fingerprint will work again once you have typed the passphrase.")
        }
        return Diagnostic(check, .ok, Message(choices.summary))
    }
}
