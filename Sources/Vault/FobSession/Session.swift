import FobLinux
import FobPrompts
import FobText
import FobVault
import Synchronization

/// Gets the key to a vault: from the agent, the keyring, the passphrase file, or by asking.
package final class Session {
    package let store: VaultStore
    /// Whoever is there, even if the passphrase file says to ask nothing. An app still has other questions.
    package let suppliedPrompter: (any Prompter)?
    package let passphraseFile: Path?
    let agent: AgentClient?
    let keyring: Keyring?

    /// What is known to be the user's passphrase, so that one command asks for it once.
    package var verifiedPassphrase: Passphrase?
    /// The vault once it is open, and how its file was when it was last in step with the sync folder.
    package var opened: (vault: Vault, status: FileStatus?)?

    var hasDeclinedNewPassphrase = false
    var hasDeclinedRecoveryCode = false
    /// Its PIN shows who is there as well as the passphrase does.
    var isOpenedBySecurityKey = false
    private var arePromptsSuppressed = false
    /// For all that one command does with the sync folder by itself.
    let syncBudget = TimeBudget(
        seconds: 3,
        ifSpent: Failure("The sync folder is slow to answer.", remedy: SyncRemedy.syncWhenFolderIsBack))
    let shownWarnings = ShownWarnings()

    package init(
        store: VaultStore, passphraseFile: Path?, prompter: (any Prompter)?, agent: AgentClient? = nil,
        keyring: Keyring? = nil
    ) {
        var store = store
        store.warn = { [shownWarnings, warn = store.warn] in
            if shownWarnings.insert($0.description) { warn($0) }
        }
        store.syncFolder = { [home = store.folder, syncBudget] in
            DeviceState(in: home).syncFolder.map { SyncFolder($0, budget: syncBudget) }
        }
        self.store = store
        self.passphraseFile = passphraseFile
        suppliedPrompter = prompter
        self.agent = agent
        self.keyring = keyring
    }

    /// The session of a real user, with the agent and the keyring.
    ///
    /// - Parameter isAttended: Whether `warn` is sure to reach the user.
    package convenience init(
        home: Path, environment: Environment, prompter: (any Prompter)?,
        agentAccess: AgentClient.Access = .full, isAttended: Bool = true,
        warn: @escaping @Sendable (Message) -> Void
    ) {
        self.init(
            store: VaultStore(folder: home, isAttended: isAttended, warn: warn),
            passphraseFile: environment["FOB_PASSPHRASE_FILE"].map(Path.init),
            prompter: prompter, agent: AgentClient(home: home, access: agentAccess),
            keyring: Keyring(home: home))
    }

    /// `nil` where nobody may be asked.
    package var prompter: (any Prompter)? {
        passphraseFile == nil && !arePromptsSuppressed ? suppliedPrompter : nil
    }

    /// For what a passphrase file cannot answer. It silences a terminal, but dialogs were asked for.
    package var approvalPrompter: (any Prompter)? {
        suppliedPrompter is DialogPrompter ? suppliedPrompter : prompter
    }

    package var device: DeviceState { DeviceState(in: store.folder) }

    package var hasPassphraseFile: Bool { passphraseFile != nil }
    package var hasCheckedPassphrase: Bool { verifiedPassphrase != nil }

    package var canUnlock: Bool { passphraseFile != nil || prompter != nil || (try? keySource()) != nil }

    /// The vault, if it opens without troubling the user.
    package func vaultIfOpen(if isWanted: Bool = true) -> Vault? {
        guard isWanted, opened != nil || passphraseFile != nil || (try? keySource()) != nil else {
            return nil
        }
        return try? unlock()
    }

    /// Opens the vault in the way that troubles the user least.
    ///
    /// - Parameter asUse: False for what a timer might run, which must not keep the vault from locking.
    package func unlock(asUse: Bool = true) throws -> Vault {
        if let opened { return opened.vault }
        let (header, device) = (try store.read(.header).header, device)
        if let key = agent?.key(asUse: asUse), let vault = try store.unlock(key: key) {
            return try begin(withKeyFromAgent: vault)
        }
        let answer = keyringLookup(device)
        guard case .key(let key) = answer, let vault = try store.unlock(key: key) else {
            return try authenticate(refillingKeyring: answer != .unavailable).vault
        }
        try remindOfPassphrase(
            header: key.id == header.keyID ? header : store.read(.header).header, device: device)
        return try begin(with: vault, refillingKeyring: false)
    }

    /// Throws `nobodyToAsk` if it is locked. This is not the user's doing, so it does not put off locking.
    func unlockWithoutAsking() throws -> Vault {
        arePromptsSuppressed = true
        defer { arePromptsSuppressed = false }
        return try unlock(asUse: false)
    }

    /// Whether unlocking would have to ask.
    package func isLocked() throws -> Bool {
        do { _ = try unlockWithoutAsking() } catch let failure as Failure where failure.code == .nobodyToAsk {
            return true
        }
        return false
    }

    package func unlock(bySecurityKey key: DataKey) throws {
        isOpenedBySecurityKey = true
        _ = try begin(with: Vault(store: store, key: key), refillingKeyring: true)
    }

    /// Unlocks by passphrase. Whatever reveals a secret or changes a way in goes through here.
    package func authenticate() throws -> (vault: Vault, passphrase: Passphrase) {
        try authenticate(refillingKeyring: false)
    }

    private func authenticate(refillingKeyring: Bool) throws -> (vault: Vault, passphrase: Passphrase) {
        let keyID = try store.read(.header).header.keyID
        guard let (vault, passphrase) = try withPassphrase(asking: "Passphrase", open) else {
            throw Failure(
                hasPassphraseFile ? "Wrong passphrase in FOB_PASSPHRASE_FILE." : "Wrong passphrase.",
                code: .wrongPassphrase, remedy: VaultRemedy.useRecoveryCode)
        }
        return try (
            accept(vault, openedBy: passphrase, refillingKeyring: refillingKeyring || vault.key.id != keyID),
            verifiedPassphrase ?? passphrase
        )
    }

    func open(with passphrase: Passphrase) throws -> Vault? {
        try store.unlockWithBackups(passphrase: passphrase) ?? unlockFromSyncFolder(with: passphrase)
    }

    func accept(_ vault: Vault, openedBy passphrase: Passphrase, refillingKeyring: Bool) throws -> Vault {
        verifiedPassphrase = passphrase
        if device.usesKeyring, prompter != nil { postponeReminder() }
        return try begin(with: vault, refillingKeyring: refillingKeyring)
    }

    /// Forgets the key and the passphrase, so that the next use starts afresh.
    package func forget() { (verifiedPassphrase, opened, isOpenedBySecurityKey) = (nil, nil, false) }

    package func create(passphrase: Passphrase? = nil) throws -> (Vault, RecoveryCode) {
        try store.checkIsNew()
        let (vault, code) = try store.create(passphrase: passphrase ?? newPassphrase())
        adopt(vault)
        return (vault, code)
    }

    /// Goes on with a vault that is new or has a new key, and gives that key to whatever kept the old one.
    package func adopt(_ vault: Vault) {
        opened = (vault, nil)
        cacheKey(vault, refillingKeyring: true)
    }

    private func begin(with vault: Vault, refillingKeyring: Bool) throws -> Vault {
        opened = (vault, nil)
        cacheKey(vault, refillingKeyring: refillingKeyring)
        vault.finishPendingWork()
        restoreSyncFolder(of: vault)
        syncIfChanged()
        let followed = try followPassphraseChange(of: vault, in: store.syncFolder())
        offerRecoveryCodeIfNeeded()
        return followed
    }

    /// The agent has been tidying and following the sync folder, so there is nothing to wait for.
    private func begin(withKeyFromAgent vault: Vault) throws -> Vault {
        opened = (vault, store.path.status)
        restoreSyncFolder(of: vault)
        guard let folder = store.syncFolder() else { return vault }
        let records = try vault.settingsRecords()
        if vault.hasReminders(in: records) { vault.finishPendingWork() }
        return try vault.successors(in: records).isEmpty
            ? vault : followPassphraseChange(of: vault, in: folder)
    }

    /// The key of another vault file, if it is a copy of this vault or opens with the passphrase file.
    package func ownKey(for header: Header) throws -> DataKey? {
        if (try? store.read(.header))?.header.vaultID == header.vaultID {
            let vault = try unlock()
            if let key = try vault.records().key(for: header, current: vault.key) { return key }
        }
        return try passphraseFromFile().flatMap(header.dataKey)
    }
}

/// One command can meet the same trouble several times, and should mention it once.
final class ShownWarnings: Sendable {
    private let texts = Mutex(Set<String>())

    /// Returns whether it is new.
    func insert(_ text: String) -> Bool { texts.withLock { $0.insert(text).inserted } }

    func forget() { texts.withLock { $0 = [] } }
}
