import FobClipboardExpiry
import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// What holds the key, so that commands need not ask.
package enum KeySource: Equatable, Sendable {
    case agent(secondsLeft: UInt64)
    case keyring
}

extension Session {
    private static let reminderInterval: UInt64 = 14 * 86_400

    /// `nil` if the vault is locked. Asking does not count as use.
    package func keySource() throws -> KeySource? {
        let keyID = try store.read(.header).header.keyID
        if let seconds = agent?.secondsLeft(holding: keyID) { return .agent(secondsLeft: seconds) }
        if case .key(let key) = keyringLookup(device), key.id == keyID { return .keyring }
        return nil
    }

    package var isAgentRunning: Bool { agentVersion != nil }

    /// That of the running agent, which an upgrade does not replace.
    package var agentVersion: String? { agent?.send(AgentMessage(.status))?.version }

    /// Passes on what has changed, to the sync folder and to the agent's forecast. Call when a job is done.
    package func finish() {
        syncIfChanged()
        syncBudget.reset()
        shownWarnings.forget()
        if let opened, device.notifies {
            _ = agent?.send(AgentMessage(.forecast, key: opened.vault.key.secret))
        }
    }

    /// Whether the agent holds the key of the open vault. Only real use should say `asUse`.
    package func isUnlockedInAgent(asUse: Bool) -> Bool {
        guard let key = opened?.vault.key else { return false }
        return asUse ? agent?.key(asUse: true) == key : agent?.secondsLeft(holding: key.id) != nil
    }

    /// Unlocks, and has the agent hold the key: for `seconds`, or else until it has been idle.
    package func stayUnlocked(for seconds: UInt64?) throws {
        let needsProof = (device.isKeyringSuspended || seconds != nil) && !isOpenedBySecurityKey
        let vault = try needsProof ? authenticate().vault : unlock()
        try DeviceState.update(in: store.folder) { $0.isKeyringSuspended = false }
        let device = device
        guard device.usesAgent || device.usesKeyring else {
            throw Failure("Nothing can keep the vault unlocked.", remedy: UnlockRemedy.turnOnAgent)
        }
        if device.usesKeyring, verifiedPassphrase != nil || isOpenedBySecurityKey {
            try? keyring?.store(vault.key)
        }
        if device.usesKeyring, seconds != nil {
            store.warn(
                Message("The keyring unlocks the vault after that time too.").suggesting(
                    UnlockRemedy.lockToSuspendKeyring))
        }
        guard device.usesAgent else { return }
        agent?.announceDesktop()
        try agent?.start(
            with: seconds.map { AgentMessage(.unlockForDuration, key: vault.key.secret, seconds: $0) }
                ?? unlockRequest(for: vault))
    }

    /// Makes the agent forget the key, and keeps the keyring from being used until ``stayUnlocked(for:)``.
    package func lock() throws {
        ClipboardPermit(home: store.folder).revoke()
        // The agent first, so that a full disk cannot leave the vault unlocked.
        try agent?.lock()
        if !device.usesAgent {
            // Only the app reads the mark, and a home that cannot be written must not make locking fail.
            try? DeviceState.update(in: store.folder) { $0.lockToken = RecordID.random().short }
        }
        if device.usesKeyring { try DeviceState.update(in: store.folder) { $0.isKeyringSuspended = true } }
    }

    package func value(of setting: Setting) throws -> String {
        try setting.isPerDevice ? device[setting] : unlock().settings()[setting]
    }

    /// Changes a setting, with all that follows from it. `nil` is the default.
    package func set(_ setting: Setting, to text: String?) throws {
        let isOn = try text.map(setting.canonical) ?? setting.defaultValue == "on"
        if setting.name == Setting.notifications.name, isOn, !device.usesAgent {
            throw Failure(
                "Notifications come from the agent, which is off.", remedy: UnlockRemedy.turnOnAgent)
        }
        // Making the agent forget its forecast takes no key.
        if setting.name == Setting.notifications.name, !isOn {
            return try DeviceState.update(in: store.folder) { try $0.set(setting, to: text) }
        }
        // The keyring outlasts a lock, so a passer-by must not be able to turn it on.
        let vault = try setting.name == Setting.keyring.name && isOn ? authenticate().vault : unlock()
        guard setting.isPerDevice else { return try vault.update { try $0.settings.set(setting, to: text) } }
        if setting.name == Setting.keyring.name { try useKeyring(for: isOn ? vault.key : nil) }
        try DeviceState.update(in: store.folder) { try $0.set(setting, to: text) }
        if !device.usesAgent { try agent?.lock() }
        if setting.name == Setting.notifications.name {
            agent?.announceDesktop()
            cacheKey(vault, refillingKeyring: false)
        }
    }

    func keyringLookup(_ device: DeviceState) -> Keyring.LookupResult {
        device.usesKeyring && !device.isKeyringSuspended ? keyring?.fetch() ?? .unavailable : .unavailable
    }

    /// Gives the key to the agent and the keyring. The command does not depend on either, so neither can fail it.
    func cacheKey(_ vault: Vault, refillingKeyring: Bool) {
        let device = device
        if refillingKeyring, device.usesKeyring, !device.isKeyringSuspended { try? keyring?.store(vault.key) }
        guard let agent, device.usesAgent else { return }
        if verifiedPassphrase != nil || isOpenedBySecurityKey, prompter != nil,
            agent.secondsLeft(holding: vault.key.id) == nil
        {
            agent.announceDesktop()
        }
        // An agent that holds an older key keeps its time to lock. A script starts none.
        guard agent.send(AgentMessage(.replace, key: vault.key.secret))?.key.isEmpty != false,
            passphraseFile == nil,
            prompter != nil || device.usesKeyring
        else { return }
        do {
            try agent.start(with: unlockRequest(for: vault))
        } catch {
            store.warn("The vault will not stay unlocked. \(error)")
        }
    }

    /// Someone who never types the passphrase forgets it, and then loses everything with the keyring.
    func remindOfPassphrase(header: Header, device: DeviceState) throws {
        let (now, due) = (store.clock.now, device.reminderTime)
        guard let prompter, now >= due || due - now > Self.reminderInterval else { return }
        prompter.tell(
            "Your keyring has been unlocking Fob. Type the passphrase, to be sure that you still know it.")
        verifiedPassphrase = try withPassphrase(asking: "Passphrase", isSkippable: true, header.dataKey)?.1
        if verifiedPassphrase == nil {
            prompter.tell(Message("The passphrase was not confirmed.").suggesting(UnlockRemedy.recoverSoon))
        }
        postponeReminder(by: verifiedPassphrase == nil ? 86_400 : Self.reminderInterval)
    }

    func postponeReminder(by seconds: UInt64 = reminderInterval) {
        try? DeviceState.update(in: store.folder) { $0.reminderTime = store.clock.now + seconds }
    }

    private func unlockRequest(for vault: Vault) throws -> AgentMessage {
        AgentMessage(.unlockUntilIdle, key: vault.key.secret, seconds: try vault.settings().idleTimeout)
    }

    private func useKeyring(for key: DataKey?) throws {
        guard let key else {
            if device.usesKeyring, (try? keyring?.clear()) == nil {
                store.warn(
                    Message("The keyring did not answer, so it may still hold the key.")
                        .suggesting(UnlockRemedy.changePassphraseToRevokeKeyringCopy)
                )
            }
            return
        }
        guard (try? keyring?.store(key, mayAsk: prompter != nil)) != nil else {
            throw Failure("The desktop keyring did not take the key. Check that one is running and unlocked.")
        }
        try DeviceState.update(in: store.folder) { $0.isKeyringSuspended = false }
        postponeReminder()
    }

    /// Runs a prompt, and throws if the vault was locked while it was up.
    package func failingIfLocked<Value>(_ prompt: () throws -> Value) throws -> Value {
        let wasKept = try opened != nil && keySource() != nil
        let answer = try prompt()
        guard try !wasKept || keySource() != nil else {
            throw Failure("Fob was locked meanwhile. Try again.", code: .lockedDuringPrompt)
        }
        return answer
    }
}
