import FobLinux
import FobPrompts
import FobText
import FobVault

/// Obtains the key to a vault from the agent, the keyring or the passphrase file, or by asking the user.
package final class Session {
    package let store: VaultStore
    /// The prompter that the program supplied, even if a passphrase file turns off the usual prompts. An app
    /// still has other questions to ask.
    package let suppliedPrompter: (any Prompter)?
    package let passphraseFile: Path?
    let agent: AgentClient?
    let keyring: Keyring?

    /// The passphrase that last opened the vault, or a backup that is being restored. It is tried before asking
    /// again, so that one command asks only once.
    package var verifiedPassphrase: Passphrase?
    /// The vault once it is unlocked, and the status that its file had when it was last synced.
    package var opened: (vault: Vault, status: FileStatus?)?
    /// The status that the vault's file had before the changes that the mirror may lack.
    var mirroredStatus: FileStatus?

    var hasDeclinedNewPassphrase = false
    var hasDeclinedRecoveryCode = false
    /// A security key's PIN verifies the user, just as the passphrase does.
    var isOpenedBySecurityKey = false
    var agentVerification = AgentVerification()
    private var arePromptsSuppressed = false
    /// The total time that one command may spend on automatic sync.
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
        mirroredStatus = store.path.status
        self.passphraseFile = passphraseFile
        suppliedPrompter = prompter
        self.agent = agent
        self.keyring = keyring
    }

    /// Makes a session that uses the agent and the keyring.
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

    /// The prompter, or `nil` if nobody may be asked.
    package var prompter: (any Prompter)? {
        passphraseFile == nil && !arePromptsSuppressed ? suppliedPrompter : nil
    }

    /// The prompter for approvals, which a passphrase file cannot give. The file turns off a terminal's
    /// prompts, but not dialogs, because the caller chose those explicitly.
    package var approvalPrompter: (any Prompter)? {
        suppliedPrompter is DialogPrompter ? suppliedPrompter : prompter
    }

    package var device: DeviceState { DeviceState(in: store.folder) }

    package var hasPassphraseFile: Bool { passphraseFile != nil }
    package var hasVerifiedPassphrase: Bool { verifiedPassphrase != nil }

    package var canUnlock: Bool { hasPassphraseFile || prompter != nil || isKeyCached }

    /// Whether the agent or the keyring has the vault's key.
    private var isKeyCached: Bool { (try? keySource()) != nil }

    /// Whether the user has given the passphrase or a security key in this session. A PIN does not count.
    var hasUsedUnlockMethod: Bool { verifiedPassphrase != nil || isOpenedBySecurityKey }

    /// The vault, if it unlocks without asking the user.
    package func vaultIfUnlocked(if isWanted: Bool = true) -> Vault? {
        guard isWanted, opened != nil || hasPassphraseFile || isKeyCached else {
            return nil
        }
        return try? unlock()
    }

    /// Unlocks the vault. It tries the agent and the keyring, and only then asks for the PIN or the passphrase.
    ///
    /// - Parameter restartingIdleTimer: Whether this restarts the agent's idle timer. Pass false for anything that a timer
    ///   might run, which must not keep the vault from locking.
    package func unlock(restartingIdleTimer: Bool = true) throws -> Vault {
        try unlock(restartingIdleTimer: restartingIdleTimer, isWanted: Vault.skipAll).vault
    }

    /// Unlocks the vault, and reads the records of its accounts section that `isWanted` accepts. Unlocking may
    /// have to decrypt that section too, and this saves doing so twice.
    package func unlock(readingAccountsWhere isWanted: @escaping Vault.Filter) throws -> (Vault, Records) {
        let (vault, records) = try unlock(restartingIdleTimer: true, isWanted: isWanted)
        return try (vault, records ?? vault.accountRecords(where: isWanted))
    }

    /// The wanted records are there only if unlocking has read them, and has changed nothing since.
    private typealias Unlocked = (vault: Vault, records: Records?)

    private func unlock(restartingIdleTimer: Bool, isWanted: @escaping Vault.Filter) throws -> Unlocked {
        if let opened { return (opened.vault, nil) }
        let header = try store.read(.header).header
        if let key = agent?.key(restartingIdleTimer: restartingIdleTimer),
            let vault = try store.unlock(key: key)
        {
            return try begin(withKeyFromAgent: vault, isWanted: isWanted)
        }
        return (try unlockWithoutAgent(header: header), nil)
    }

    private func unlockWithoutAgent(header: Header) throws -> Vault {
        let device = device
        let lookup = keyringLookup(device)
        guard case .key(let key) = lookup, let vault = try store.unlock(key: key) else {
            return try reopen() ?? authenticate(storingInKeyring: lookup != .unavailable).vault
        }
        // Unlocking with the key of newer backups rewrites the vault, and with it the header.
        let currentHeader = try key.id == header.keyID ? header : store.read(.header).header
        try remindOfPassphrase(header: currentHeader, device: device)
        // If the reminder has just been answered, that counts as typing the passphrase.
        defer { if !hasPassphraseFile { armQuickUnlock() } }
        return try begin(with: vault, storingInKeyring: false)
    }

    /// The vault, or `nil` if neither a PIN nor a fingerprint can reopen it.
    private func reopen() throws -> Vault? {
        guard try verifyByQuickUnlockPrompt() else { return nil }
        if let opened { return opened.vault }
        guard let key = agent?.key(restartingIdleTimer: true), let vault = try store.unlock(key: key) else {
            return nil
        }
        return try begin(withKeyFromAgent: vault, isWanted: Vault.skipAll).vault
    }

    /// Throws `nobodyToAsk` if the vault is locked. The user did not ask for this, so it does not restart the
    /// idle timer.
    func unlockWithoutAsking() throws -> Vault {
        arePromptsSuppressed = true
        defer { arePromptsSuppressed = false }
        return try unlock(restartingIdleTimer: false)
    }

    /// Whether unlocking would have to ask.
    package func isLocked() throws -> Bool {
        do {
            _ = try unlockWithoutAsking()
            return false
        } catch let failure as Failure where failure.code == .nobodyToAsk {
            return true
        }
    }

    package func unlock(bySecurityKey key: DataKey) throws {
        isOpenedBySecurityKey = true
        _ = try begin(with: Vault(store: store, key: key), storingInKeyring: true)
    }

    /// Unlocks with the passphrase, even if the key is cached. Everything that reveals a secret or changes an
    /// unlock method goes through here.
    package func authenticate() throws -> (vault: Vault, passphrase: Passphrase) {
        try authenticate(storingInKeyring: false)
    }

    private func authenticate(storingInKeyring: Bool) throws -> (vault: Vault, passphrase: Passphrase) {
        let keyID = try store.read(.header).header.keyID
        guard let (vault, passphrase) = try withPassphrase(asking: "Passphrase", open) else {
            throw wrongPassphraseFailure
        }
        let hasNewKey = vault.key.id != keyID
        let accepted = try accept(
            vault, openedBy: passphrase, storingInKeyring: storingInKeyring || hasNewKey)
        // Accepting can follow a change of passphrase that was made on another computer.
        return (accepted, verifiedPassphrase ?? passphrase)
    }

    var wrongPassphraseFailure: Failure {
        Failure(
            hasPassphraseFile ? "Wrong passphrase in FOB_PASSPHRASE_FILE." : "Wrong passphrase.",
            code: .wrongPassphrase, remedy: VaultRemedy.useRecoveryCode)
    }

    func open(with passphrase: Passphrase) throws -> Vault? {
        try store.unlockWithBackups(passphrase: passphrase) ?? unlockFromSyncFolder(with: passphrase)
    }

    func accept(_ vault: Vault, openedBy passphrase: Passphrase, storingInKeyring: Bool) throws -> Vault {
        verifiedPassphrase = passphrase
        if device.usesKeyring, prompter != nil { postponeReminder() }
        let accepted = try begin(with: vault, storingInKeyring: storingInKeyring)
        // A script that runs every minute must not keep giving a passerby new tries.
        if !hasPassphraseFile { armQuickUnlock() }
        return accepted
    }

    /// Forgets the key and the passphrase, so that the next use starts afresh.
    package func forget() {
        verifiedPassphrase = nil
        opened = nil
        isOpenedBySecurityKey = false
        agentVerification = AgentVerification()
    }

    package func create(passphrase: Passphrase? = nil) throws -> (Vault, RecoveryCode) {
        try store.checkIsNew()
        let (vault, code) = try store.create(passphrase: passphrase ?? newPassphrase())
        adopt(vault)
        return (vault, code)
    }

    /// Continues with a vault that is new or has a new key, and gives that key to the agent and the keyring.
    package func adopt(_ vault: Vault) {
        opened = (vault, nil)
        cacheKey(vault, storingInKeyring: true)
    }

    private func begin(with vault: Vault, storingInKeyring: Bool) throws -> Vault {
        opened = (vault, nil)
        cacheKey(vault, storingInKeyring: storingInKeyring)
        vault.finishPendingWork()
        restoreSyncFolder(of: vault)
        syncIfChanged()
        let followed = try followPassphraseChange(of: vault, in: store.syncFolder())
        offerRecoveryCodeIfNeeded()
        return followed
    }

    /// The agent has been finishing pending work and merging the sync folder, so this skips most of that.
    private func begin(withKeyFromAgent vault: Vault, isWanted: @escaping Vault.Filter) throws -> Unlocked {
        opened = (vault, store.path.status)
        restoreSyncFolder(of: vault)
        let folder = store.syncFolder()
        // The agent's work with a sync folder or a phone can leave notices.
        guard folder != nil || device.followsPhone else { return (vault, nil) }
        let records = try vault.accountRecords(where: isWanted)
        let hasPendingWork = vault.hasNoticeOrErasureDue(in: records)
        if hasPendingWork { vault.finishPendingWork() }
        let isSyncPaused = try !vault.successors(in: records).isEmpty
        if isSyncPaused { return (try followPassphraseChange(of: vault, in: folder), nil) }
        return (vault, hasPendingWork ? nil : records)
    }

    /// The key of another vault file, if it is a copy of this vault or opens with the passphrase file.
    package func keyForVaultCopy(for header: Header) throws -> DataKey? {
        if (try? store.read(.header))?.header.vaultID == header.vaultID {
            let vault = try unlock()
            if let key = try vault.records().key(for: header, current: vault.key) { return key }
        }
        return try passphraseFromFile().flatMap(header.dataKey)
    }
}
