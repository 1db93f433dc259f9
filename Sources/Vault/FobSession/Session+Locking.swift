import FobClipboardExpiry
import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// Where the vault's key is cached, so that commands need not ask for the passphrase.
package enum KeySource: Equatable, Sendable {
    case agent(secondsLeft: UInt64)
    case keyring
}

extension Session {
    /// Where the key is cached, or `nil` if the vault is locked. Asking does not restart the idle timer.
    package func keySource() throws -> KeySource? {
        let keyID = try store.read(.header).header.keyID
        if let seconds = agent?.secondsLeft(holding: keyID) { return .agent(secondsLeft: seconds) }
        if case .key(let key) = keyringLookup(device), key.id == keyID { return .keyring }
        return nil
    }

    package var isAgentRunning: Bool { agentVersion != nil }

    /// The version of the running agent. It can be older than this program, because an upgrade does not
    /// restart the agent.
    package var agentVersion: String? { agent?.send(AgentMessage(.status))?.version }

    /// Starts the agent if none runs, and gives it no key. It stays only if it has work that needs none.
    ///
    /// An agent that is left from another desktop is replaced, because its dialogs would open there.
    package func startAgent() throws {
        agent?.announceDesktop()
        try agent?.start(with: AgentMessage(.status))
    }

    /// Sends any changes to the sync folder, the mirror and the agent's forecast of lucky codes. Call this when a
    /// job is done.
    ///
    /// - Parameter waitingForMirror: If this is false, the mirror is written in the background.
    package func finish(waitingForMirror: Bool = false) {
        syncIfChanged()
        writeMirrorIfChanged(waiting: waitingForMirror)
        syncBudget.reset()
        shownWarnings.forget()
        if let opened, device.sendsNotifications {
            _ = agent?.send(AgentMessage(.forecast, key: opened.vault.key.secret))
        }
    }

    /// Whether the agent holds the key of the open vault.
    ///
    /// - Parameter restartingIdleTimer: Whether this restarts the idle timer. Pass true only for an action of the user's.
    package func isUnlockedInAgent(restartingIdleTimer: Bool) -> Bool {
        guard let key = opened?.vault.key else { return false }
        return restartingIdleTimer
            ? agent?.key(restartingIdleTimer: true) == key : agent?.secondsLeft(holding: key.id) != nil
    }

    /// Unlocks, and has the agent hold the key for `seconds`, or until the idle timeout if that is `nil`.
    package func stayUnlocked(for seconds: UInt64?) throws {
        // Someone who finds the vault unlocked must not be able to undo a lock or to set a longer time.
        let extendsAccess = device.isKeyringSuspended || seconds != nil
        let needsPassphrase = extendsAccess && !isOpenedBySecurityKey
        let vault = try needsPassphrase ? authenticate().vault : unlock()
        try DeviceState.update(in: store.folder) { $0.isKeyringSuspended = false }
        let device = device
        guard device.usesAgent || device.usesKeyring else {
            throw Failure("Nothing can keep the vault unlocked.", remedy: UnlockRemedy.turnOnAgent)
        }
        if device.usesKeyring, hasUsedUnlockMethod {
            try? keyring?.store(vault.key)
        }
        if device.usesKeyring, seconds != nil {
            store.warn(
                Message("The keyring unlocks the vault after that time too.").suggesting(
                    UnlockRemedy.lockToSuspendKeyring))
        }
        guard device.usesAgent else { return }
        agent?.announceDesktop()
        // An unlocked agent keeps its lock time, or anyone could lift a fixed one.
        let keepsLockTime = !hasUsedUnlockMethod && agent?.secondsLeft(holding: vault.key.id) != nil
        if let seconds {
            try agent?.start(with: AgentMessage(.unlockForDuration, key: vault.key.secret, seconds: seconds))
        } else if keepsLockTime {
            _ = agent?.send(AgentMessage(.replace, key: vault.key.secret))
        } else {
            try agent?.start(with: unlockRequest(for: vault))
        }
        armQuickUnlock()
    }

    /// Makes the agent forget the key, and keeps the keyring from being used until ``stayUnlocked(for:)``.
    package func lock() throws {
        ClipboardPermit(home: store.folder).revoke()
        // The agent is locked first, so that a full disk cannot leave the vault unlocked. If that fails,
        // the keyring must still be suspended.
        let agentResult = Result { try agent?.lock() }
        if !device.usesAgent {
            // Only the app reads the token, and a home that cannot be written must not make locking fail.
            try? DeviceState.update(in: store.folder) { $0.lockToken = RecordID.random().short }
        }
        if device.usesKeyring { try DeviceState.update(in: store.folder) { $0.isKeyringSuspended = true } }
        try agentResult.get()
    }

    func keyringLookup(_ device: DeviceState) -> Keyring.LookupResult {
        guard device.usesKeyring, !device.isKeyringSuspended, let keyring else { return .unavailable }
        return keyring.fetch()
    }

    /// Gives the key to the agent and the keyring. The command does not depend on either, so their errors do
    /// not fail it.
    func cacheKey(_ vault: Vault, storingInKeyring: Bool) {
        let device = device
        if storingInKeyring, device.usesKeyring, !device.isKeyringSuspended { try? keyring?.store(vault.key) }
        guard let agent, device.usesAgent else { return }
        let isUserPresent = hasUsedUnlockMethod && prompter != nil
        if isUserPresent, agent.secondsLeft(holding: vault.key.id) == nil { agent.announceDesktop() }

        // An agent that is unlocked takes the key in place of its own, and locks at the same time as before.
        let reply = agent.send(AgentMessage(.replace, key: vault.key.secret))
        let isAgentUnlocked = reply.map { !$0.key.isEmpty } ?? false
        // A script that has the passphrase file must not leave the vault unlocked behind it.
        let mayUnlockAgent = !hasPassphraseFile && (prompter != nil || device.usesKeyring)
        guard !isAgentUnlocked, mayUnlockAgent else { return }
        do {
            try agent.start(with: unlockRequest(for: vault))
        } catch {
            store.warn("The vault will not stay unlocked. \(error)")
        }
    }

    private func unlockRequest(for vault: Vault) throws -> AgentMessage {
        let seconds = device.idleTimeout(synced: try vault.settings())
        return AgentMessage(.unlockUntilIdle, key: vault.key.secret, seconds: seconds)
    }

    /// Runs a prompt, and throws if the vault was locked while the prompt was on screen.
    package func failingIfLocked<Value>(_ prompt: () throws -> Value) throws -> Value {
        let wasKeyCached = try opened != nil && keySource() != nil
        let answer = try prompt()
        if wasKeyCached, try keySource() == nil {
            throw Failure(
                "Fob was locked meanwhile.", code: .lockedDuringPrompt, remedy: CommonRemedy.tryAgain)
        }
        return answer
    }
}
