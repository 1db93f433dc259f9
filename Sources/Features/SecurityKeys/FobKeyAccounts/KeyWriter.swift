import FobAccounts
import FobHardware
import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// Writes accounts to keys that are already unlocked.
package struct KeyWriter {
    private let keys: [SecurityKey]
    private let needsTouch: Bool
    private let confirm: (_ question: String) throws -> Void
    private let askForTouch: @Sendable (SecurityKey) -> Void

    package static let trashNotice =
        "It stays in the vault's trash and backups until you purge it. A key never gives a secret back."

    /// - Parameter confirm: Throws unless the user agrees.
    package init(
        keys: [SecurityKey], needsTouch: Bool, confirm: @escaping (String) throws -> Void,
        askForTouch: @escaping @Sendable (SecurityKey) -> Void
    ) {
        self.keys = keys
        self.needsTouch = needsTouch
        self.confirm = confirm
        self.askForTouch = askForTouch
    }

    /// Creates a writer for the app, which asks in dialogs. Without a prompter, nothing is replaced.
    package init(keys: [SecurityKey], needsTouch: Bool, asking prompter: (any Prompter)?) {
        self.init(keys: keys, needsTouch: needsTouch) { question in
            let isConfirmed = try prompter?.confirm(question, byDefault: false) ?? false
            guard isConfirmed else { throw Failure("Nothing was replaced.") }
        } askForTouch: { _ in
        }
    }

    package var keyLabels: String { keys.map(\.label).formattedAsList(.and) }

    /// Throws if any of the accounts cannot be written, so that the caller stops before it has changed anything.
    package func validate(_ accounts: [AccountDetails], alsoInVault: Bool) throws {
        let makesSeveralCopies = keys.count != 1 || alsoInVault
        var generatorsByID: [[UInt8]: Generator] = [:]
        for account in accounts {
            let id: [UInt8]
            do {
                id = try OATHCredential(account.keyURI).id
            } catch {
                throw Failure(
                    accounts.count > 1 ? "\(account.label) cannot be stored on a key. \(error)" : "\(error)")
            }
            if let earlier = generatorsByID[id], earlier != account.generator {
                throw Failure(
                    "Two of these accounts would be named \(account.label) on a key, and one would erase the other.",
                    remedy: KeyOperationRemedy.useDifferentNames
                )
            }
            generatorsByID[id] = account.generator
            if account.generator.counter != nil, makesSeveralCopies {
                throw Failure(
                    "\(account.label) is counter-based, so two copies of it would get out of sync.",
                    remedy: KeyOperationRemedy.storeInOnePlace
                )
            }
        }
    }

    /// Adds accounts to every key. Any vault is written first, because it cannot be full or get unplugged.
    package func add(
        _ accounts: [AccountDetails], alsoTo vault: Vault?,
        didWrite: (AccountDetails, SecurityKey) -> Void = { _, _ in }
    ) throws {
        let isInVault = vault != nil
        try validate(accounts, alsoInVault: isInVault)
        if let vault { _ = try vault.update { try $0.add(accounts, at: vault.store.clock.now) } }
        for (index, account) in accounts.enumerated() {
            try forEachKey(writing: account, isInVault: isInVault, hasWrittenAny: index > 0 || isInVault) {
                key in
                try write(account, to: key)
                didWrite(account, key)
            }
        }
    }

    /// Writes an account to every key, and moves it to the vault's trash once each key has given the right code.
    ///
    /// - Parameters:
    ///   - leavingInVault: Whether to copy the account instead of moving it.
    ///   - rename: Changes the names that the account has on the keys.
    package func move(
        _ account: Account, from vault: Vault, leavingInVault: Bool,
        renaming rename: (inout AccountDetails) throws -> Void = { _ in }
    ) throws {
        // The account is read again, because its counter may have advanced since it was chosen.
        var details = try vault.accountRecords().accounts.active[id: account.id]?.details ?? account.details
        try rename(&details)
        try validate([details], alsoInVault: leavingInVault)
        try forEachKey(writing: details, isInVault: false, hasWrittenAny: false) { key in
            let credential = try write(details, to: key)
            try checkCode(of: credential, on: key, against: details, in: vault)
        }
        guard !leavingInVault else { return }
        let onKey = try OATHCredential(details.keyURI).backupCodeOwner
        try vault.update { records in
            // The user is likely to purge the account, which must not take its sites and backup codes along.
            try records.handDetails(from: .account(account), to: onKey)
            try records.trash(account, at: vault.store.clock.now)
        }
    }

    /// Those of the accounts that are now on the keys, in the JSON that lists a key's accounts.
    package func json(of accounts: [AccountDetails], isInVault: Bool, at time: UnixTime) -> JSON {
        let ids = Set(accounts.compactMap { try? OATHCredential($0.keyURI).id })
        let onKeys = keys.flatMap { (try? $0.accounts(at: time, includingHidden: true)) ?? [] }
        let written = onKeys.withCopiesMerged.filter { ids.contains($0.credential.id) }
        return ["accounts": written.map { $0.json(with: nil).adding(["in_vault": isInVault]) }]
    }

    /// Throws unless the key gives the code that the vault would. For HOTP, this uses up one code.
    private func checkCode(
        of credential: OATHCredential, on key: SecurityKey, against account: AccountDetails, in vault: Vault
    ) throws {
        let now = vault.store.clock.now
        let code: Code
        do {
            code = try key.calculate(credential, at: now, isKnownToNeedTouch: needsTouch) { [askForTouch] in
                askForTouch(key)
            }
        } catch {
            throw Failure(
                "\(account.label) is on the key but was not checked, so it stays in the vault. \(error)")
        }
        let generator = account.generator
        // Some keys advance an HOTP counter before they calculate.
        let possibleSteps = generator.counter.map { [$0, $0 + 1] } ?? [generator.step(at: now)]
        guard let step = try possibleSteps.first(where: { try generator.code(forStep: $0) == code.text })
        else {
            throw Failure(
                "\(key.label) gave a wrong code for \(account.label), which stays in the vault.",
                remedy: KeyOperationRemedy.removeFromKey
            )
        }
        if generator.counter != nil {
            try vault.update { $0.raiseCounter(of: generator.secret, to: step + 1) }
        }
    }

    /// Runs `work` with each key. If it fails partway, the error says at which key, and where the account is by then.
    private func forEachKey(
        writing account: AccountDetails, isInVault: Bool, hasWrittenAny: Bool,
        _ work: (SecurityKey) throws -> Void
    ) throws {
        for (index, key) in keys.enumerated() {
            do {
                try work(key)
            } catch let failure as Failure where hasWrittenAny || keys.count > 1 {
                var message: Message = "Stopped at \(key.label). \(failure)"
                if let progress = Self.progress(of: account, isInVault: isInVault, onKeys: keys.prefix(index))
                {
                    message = "\(progress) \(message)"
                }
                let isDoneInPart = hasWrittenAny || index > 0
                throw Failure(message, code: isDoneInPart ? .doneInPart : failure.code)
            }
        }
    }

    /// A sentence that says where the account has been written, or `nil` if it is nowhere yet.
    private static func progress(
        of account: AccountDetails, isInVault: Bool, onKeys keys: ArraySlice<SecurityKey>
    )
        -> Message?
    {
        guard !keys.isEmpty else { return isInVault ? "\(account.label) is in the vault." : nil }
        let labels = keys.map(\.label).formattedAsList(.and)
        return isInVault
            ? "\(account.label) is in the vault and on \(labels)." : "\(account.label) is on \(labels)."
    }

    /// Asks before it replaces an account of the same name.
    @discardableResult
    private func write(_ account: AccountDetails, to key: SecurityKey) throws -> OATHCredential {
        let uri = account.keyURI
        let added: OATHCredential? = try key.withOATHSession { [needsTouch] oath in
            do {
                return try await oath.add(uri, needsTouch: needsTouch)
            } catch KeyError.nameTaken {
                return nil
            }
        }
        if let added { return added }
        try confirm("\(key.label) already has \(account.label). Replace it permanently?")
        return try key.withOATHSession { [needsTouch] in
            try await $0.add(uri, needsTouch: needsTouch, replacing: true)
        }
    }
}

extension AccountDetails {
    /// A key marks a Steam account only by its issuer, and Yubico's apps need every account to have a name.
    fileprivate var keyURI: OTPAuthURI {
        guard generator.kind != .steam else {
            return OTPAuthURI(issuer: "Steam", name: name.isEmpty ? issuer : name, generator: generator)
        }
        return name.isEmpty ? OTPAuthURI(issuer: "", name: issuer, generator: generator) : uri
    }
}
