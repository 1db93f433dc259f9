import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// Setting up the PIN and the fingerprint. Every change needs the passphrase.
extension Session {
    /// - Parameter read: Gets the new PIN, once the passphrase has been checked.
    package func setPIN(_ read: () throws -> Secret) throws {
        try checkUsesAgent()
        let passphrase = try authenticate().passphrase
        let pin = try PIN(read())
        guard !pin.isSame(as: passphrase) else {
            throw Failure("The PIN must differ from the passphrase. Nothing was changed.")
        }
        let verifier = try PINVerifier(pin, in: store)
        try changeQuickUnlock { $0.pin = verifier }
    }

    package func removePIN() throws { try changeQuickUnlock { $0.pin = nil } }

    package func setUsesFingerprint(_ isOn: Bool) throws {
        if isOn {
            try checkUsesAgent()
            if let problem = FingerprintProblem.check() { throw Failure(problem.message) }
        }
        try changeQuickUnlock { $0.usesFingerprint = isOn }
    }

    /// Sets for how long a PIN or a fingerprint can reopen the vault after an automatic lock. 0 turns that off.
    package func setReopenTime(_ seconds: UInt64) throws {
        guard seconds <= QuickUnlock.longestReopenSeconds else {
            throw Failure.usage(
                "The time to reopen can be \(QuickUnlock.longestReopenSeconds / 86_400) days at most.")
        }
        try changeQuickUnlock { choices in
            guard choices.isOn || seconds == 0 else {
                throw Failure("Set a PIN or turn on the fingerprint first.")
            }
            choices.reopenSeconds = seconds
        }
    }

    /// Has the agent accept the PIN and the fingerprint, with all their tries. Only the passphrase does this.
    ///
    /// - Returns: Whether the agent took the choices.
    @discardableResult
    func armQuickUnlock() -> Bool {
        guard hasVerifiedPassphrase, let vault = opened?.vault, let agent, agent.quickUnlockStatus() != nil,
            let choices = try? vault.quickUnlock()
        else { return false }
        return agent.send(AgentMessage(.arm, key: Secret(vault.key.id), details: choices.encoded)) != nil
    }

    private func changeQuickUnlock(_ change: (inout QuickUnlock) throws -> Void) throws {
        let vault = try authenticate().vault
        try vault.updateQuickUnlock(change)
        guard !armQuickUnlock() else { return }
        if !isAgentRunning {
            // An agent that is only stuck would go on accepting the old PIN.
            try agent?.lock()
        } else if try vault.quickUnlock().isOn {
            store.warn("This takes effect once the agent, which is from an earlier release, has restarted.")
        }
    }

    private func checkUsesAgent() throws {
        guard device.usesAgent else {
            throw Failure(
                "The agent checks the PIN and the fingerprint, and it is off.",
                remedy: UnlockRemedy.turnOnAgent)
        }
    }
}
