import FobAccounts
import FobHardware
import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// Puts accounts on unlocked keys.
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
        (self.keys, self.needsTouch, self.confirm, self.askForTouch) = (
            keys, needsTouch, confirm, askForTouch
        )
    }

    /// For the app, whose user is always there to ask.
    package init(keys: [SecurityKey], needsTouch: Bool, asking user: (any Prompter)?) {
        self.init(
            keys: keys, needsTouch: needsTouch,
            confirm: {
                if try user?.confirm($0, byDefault: false) != true { throw Failure("Nothing was replaced.") }
            }, askForTouch: { _ in })
    }

    package var keyLabels: String { keys.map(\.label).formattedAsList("and") }

    /// Throws if any of them cannot go, so that nothing is begun.
    package func validate(_ entries: [AccountDetails], alsoInVault: Bool) throws {
        var generators: [[UInt8]: Generator] = [:]
        for entry in entries {
            let id: [UInt8]
            do { id = try OATHCredential(entry.keyURI).id } catch {
                throw Failure(entries.count > 1 ? "\(entry.label): \(error)" : "\(error)")
            }
            guard generators.updateValue(entry.generator, forKey: id) ?? entry.generator == entry.generator
            else {
                throw Failure(
                    "Two of these would be \(entry.label) on a key, and one would erase the other. Give them different names."
                )
            }
            guard entry.generator.counter == nil || keys.count == 1 && !alsoInVault else {
                throw Failure(
                    "\(entry.label) is counter-based, and the counters of two copies would part. Put it in one place."
                )
            }
        }
    }

    /// The vault, if one is given, comes first: it cannot be full, or be pulled out.
    package func add(
        _ entries: [AccountDetails], alsoTo vault: Vault?,
        didWrite: (AccountDetails, SecurityKey) -> Void = { _, _ in }
    ) throws {
        try validate(entries, alsoInVault: vault != nil)
        if let vault { _ = try vault.update { try $0.add(entries, at: vault.store.clock.now) } }
        for (index, entry) in entries.enumerated() {
            try onEachKey(entry, isInVault: vault != nil, isAnyDone: index > 0 || vault != nil) { key in
                try put(entry, on: key)
                didWrite(entry, key)
            }
        }
    }

    /// Moves an account to the trash once every key has made its right code.
    ///
    /// - Parameters:
    ///   - naming: Changes its names for the key.
    ///   - keeping: Leaves it in the vault.
    package func move(
        _ account: Account, from vault: Vault, leavingInVault keeping: Bool,
        renaming naming: (inout AccountDetails) throws -> Void = { _ in }
    ) throws {
        // Its counter may have moved on since it was chosen.
        var entry =
            try vault.accountRecords().accounts.active[id: account.id]?.details
            ?? account.details
        try naming(&entry)
        try validate([entry], alsoInVault: keeping)
        let generator = entry.generator
        try onEachKey(entry, isInVault: false, isAnyDone: false) { key in
            let (credential, now, ask) = (try put(entry, on: key), vault.store.clock.now, askForTouch)
            let made: String
            do {
                made = try key.calculate(credential, at: now, isKnownToNeedTouch: needsTouch) { ask(key) }
                    .text
            } catch {
                throw Failure(
                    "\(entry.label) is on the key but was not checked, so it stays in the vault. \(Failure(error))"
                )
            }
            // The check spends an HOTP code. Some keys count before they calculate.
            let steps = generator.counter.map { [$0, $0 + 1] } ?? [generator.step(at: now)]
            guard let step = try steps.first(where: { try generator.code(forStep: $0) == made }) else {
                throw Failure(
                    "\(key.label) made a wrong code for \(entry.label), which stays in the vault. Remove it from the key."
                )
            }
            if generator.counter != nil {
                try vault.update { $0.raiseCounter(of: generator.secret, to: step + 1) }
            }
        }
        if !keeping { try vault.update { try $0.trash(account, at: vault.store.clock.now) } }
    }

    /// For scripts: those of these accounts that are on the keys, as `fob key list` gives them.
    package func json(of entries: [AccountDetails], isInVault: Bool, at time: UnixTime) -> JSON {
        let ids = Set(entries.compactMap { try? OATHCredential($0.keyURI).id })
        let accounts = keys.flatMap { (try? $0.accounts(at: time, includingHidden: true)) ?? [] }
            .withCopiesMerged
        return [
            "accounts": accounts.filter { ids.contains($0.credential.id) }.map {
                $0.json(with: nil).adding(["in_vault": isInVault])
            }
        ]
    }

    /// A failure says which key it was, and where the account is by then.
    private func onEachKey(
        _ entry: AccountDetails, isInVault: Bool, isAnyDone: Bool, _ work: (SecurityKey) throws -> Void
    ) throws {
        var places = isInVault ? ["in the vault"] : []
        for key in keys {
            do { try work(key) } catch let failure as Failure where isAnyDone || keys.count > 1 {
                let state = places.isEmpty ? "" : "\(entry.label) is \(places.formattedAsList("and")). "
                throw Failure(
                    "\(state)Stopped at \(key.label): \(failure)",
                    code: isAnyDone || !places.isEmpty ? .doneInPart : failure.code)
            }
            places.append("on \(key.label)")
        }
    }

    @discardableResult
    private func put(_ entry: AccountDetails, on key: SecurityKey) throws -> OATHCredential {
        let (uri, needsTouch) = (entry.keyURI, needsTouch)
        let added: OATHCredential? = try key.withOATHSession { oath in
            do { return try await oath.add(uri, needsTouch: needsTouch) } catch KeyError.nameTaken {
                return nil
            }
        }
        if let added { return added }
        try confirm("\(key.label) already has \(entry.label). Replace it for ever?")
        return try key.withOATHSession { try await $0.add(uri, needsTouch: needsTouch, replacing: true) }
    }
}

extension AccountDetails {
    /// A key knows a Steam account only by its issuer, and its apps need a name.
    fileprivate var keyURI: OTPAuthURI {
        guard generator.kind != .steam else {
            return OTPAuthURI(issuer: "Steam", name: name.isEmpty ? issuer : name, generator: generator)
        }
        return name.isEmpty ? OTPAuthURI(issuer: "", name: issuer, generator: generator) : uri
    }
}
