import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// Verifying the user by a PIN, a fingerprint or the passphrase. Any of them also unlocks the vault.
///
/// A PIN or a fingerprint never satisfies ``authenticate()``, so it reveals no secret and changes no unlock method.
extension Session {
    /// Whether the user has proved who they are in this session, as opposed to finding the vault unlocked.
    package var isUserVerified: Bool { hasUsedUnlockMethod || agentVerification.hasSucceeded }

    /// Asks the agent afresh, because the tries and the time to reopen run out.
    package func verificationMethods() -> VerificationMethods {
        quickUnlockStatus().map(VerificationMethods.init) ?? .passphraseOnly
    }

    /// Checks text that is either the PIN or the passphrase.
    package func verify(typed: Secret) throws -> VerificationResult {
        let pinVerdict = try checkAsPIN(typed)
        if pinVerdict == .match {
            agentVerification.succeed()
            return .verified
        }
        // A passphrase can have the form of the PIN. It then gives back the try that it has just cost.
        if try acceptIfCorrect(Passphrase(typed)) { return .verified }
        if case .miss(let triesLeft) = pinVerdict { return .wrongPIN(triesLeft: triesLeft) }
        return VerificationResult(wrongPassphrase: typed)
    }

    /// This is `nil` unless a fingerprint works at this moment.
    package func fingerprintScanner() -> FingerprintScanner? {
        guard let agent, verificationMethods().hasFingerprint else { return nil }
        return FingerprintScanner(
            socket: agent.socket, request: agent.verificationRequest(.checkFingerprint),
            verification: agentVerification)
    }

    /// Verifies the user with this session's prompter or passphrase file, unless that has been done.
    package func verifyUser() throws {
        guard !isUserVerified else { return }
        if try !verifyByQuickUnlockPrompt() { _ = try authenticate() }
    }

    /// The agent's report, unless it is about a key that the vault no longer has.
    package func quickUnlockStatus() -> QuickUnlockStatus? {
        guard let agent, let status = agent.quickUnlockStatus(), !status.keyID.isEmpty,
            status.keyID == (try? store.read(.header))?.header.keyID
        else { return nil }
        return status.isLocked && !agent.mayUnlock ? nil : status
    }

    private func checkAsPIN(_ typed: Secret) throws -> AgentVerdict {
        guard let agent, let status = quickUnlockStatus(), VerificationMethods(status).hasPIN,
            let derivation = status.pin, let pin = try? PIN(typed), derivation.couldMatch(pin)
        else { return .refused }
        // The slow derivation runs here, so that it holds up none of the agent's other clients.
        let seed = try derivation.seed(from: pin)
        return AgentVerdict(agent.send(agent.verificationRequest(.checkPIN, proof: seed.secret)))
    }

    func acceptIfCorrect(_ passphrase: Passphrase) throws -> Bool {
        guard let vault = try open(with: passphrase) else { return false }
        _ = try accept(vault, openedBy: passphrase, storingInKeyring: true)
        return true
    }
}
