import FobText
import FobVault

extension Session {
    package func value(of setting: Setting) throws -> String {
        try device.value(of: setting, synced: unlock().settings())
    }

    /// Changes a setting, and updates the agent and the keyring to match. `nil` restores the default.
    package func set(_ setting: Setting, to text: String?) throws {
        let newValue = try text.map(setting.canonical) ?? setting.defaultValue
        let isOn = newValue == "on"
        switch setting {
        case .notifications: try setNotifications(to: text, isOn: isOn)
        case .keyring: try setKeyring(to: text, isOn: isOn)
        // The user turns this off so as not to be asked to unlock, and it gives no access.
        case .passkeys: try DeviceState.update(in: store.folder) { try $0.set(setting, to: text) }
        case _ where setting.isPerDevice:
            _ = try unlock()
            try saveOnDevice(setting, text)
            if device.isOverriddenByKeyring(setting), newValue != "off" {
                store.warn(
                    Message("This has no effect while the desktop keyring unlocks Fob.")
                        .suggesting(UnlockRemedy.turnOffKeyring))
            }
        default: try unlock().update { try $0.settings.set(setting, to: text) }
        }
    }

    private func setNotifications(to text: String?, isOn: Bool) throws {
        guard isOn else {
            // This only makes the agent forget its forecast, so the vault need not be unlocked.
            try DeviceState.update(in: store.folder) { try $0.set(.notifications, to: text) }
            return
        }
        guard device.usesAgent else {
            throw Failure(
                "Notifications come from the agent, which is off.", remedy: UnlockRemedy.turnOnAgent)
        }
        let vault = try unlock()
        try saveOnDevice(.notifications, text)
        agent?.announceDesktop()
        cacheKey(vault, storingInKeyring: false)
    }

    private func setKeyring(to text: String?, isOn: Bool) throws {
        if isOn {
            // The keyring's copy of the key outlasts a lock, so finding the vault unlocked is not enough to
            // make one.
            try storeInKeyring(authenticate().vault.key)
        } else {
            _ = try unlock()
            clearKeyring()
        }
        try saveOnDevice(.keyring, text)
    }

    private func saveOnDevice(_ setting: Setting, _ text: String?) throws {
        try DeviceState.update(in: store.folder) { try $0.set(setting, to: text) }
        if !device.usesAgent { try agent?.lock() }
    }

    private func storeInKeyring(_ key: DataKey) throws {
        let isStored = (try? keyring?.store(key, mayAsk: prompter != nil)) != nil
        guard isStored else {
            throw Failure("The desktop keyring did not take the key.", remedy: KeyringRemedy.checkKeyring)
        }
        try DeviceState.update(in: store.folder) { $0.isKeyringSuspended = false }
        postponeReminder()
    }

    private func clearKeyring() {
        guard device.usesKeyring else { return }
        let isCleared = (try? keyring?.clear()) != nil
        if !isCleared {
            store.warn(
                Message("The keyring did not answer, so it may still hold the key.")
                    .suggesting(UnlockRemedy.changePassphraseToRevokeKeyringCopy))
        }
    }
}
