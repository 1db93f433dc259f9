import FobHardware
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault

/// A key's password is never sent to the key or stored. Fob uses and stores an access key derived from it.
extension SecurityKey {
    /// Unlocks the key without asking. Returns `false` if it has a password that `records` lack, or have wrong.
    package func unlock(remembered records: Records?) throws -> Bool {
        guard status.hasPassword else { return true }
        return try (records?.accessKeys(of: self) ?? []).contains(where: accepts)
    }

    package func unlock(rememberedIn session: Session) throws -> Bool {
        try unlock(remembered: session.vaultIfUnlocked(if: status.hasPassword)?.recordsWithoutAccounts())
    }

    /// Whether the key has no password, or its OATH session already has the right one.
    package func isUnlocked() throws -> Bool {
        guard status.hasPassword else { return true }
        return try withOATHSession { oath in
            do {
                _ = try await oath.credentials()
                return true
            } catch KeyError.passwordNeeded, KeyError.wrongPassword {
                return false
            }
        }
    }

    /// Unlocks the key with a remembered password, or else by asking. Returns its access key if it has a password.
    ///
    /// - Parameter password: A password that a script supplied. Nothing else is then tried.
    @discardableResult
    package func unlock(password: Secret? = nil, in session: Session) throws -> Secret? {
        guard status.hasPassword else { return nil }
        if let password {
            guard let accessKey = try acceptedAccessKey(for: password) else {
                throw Failure(keyError: .wrongPassword)
            }
            return accessKey
        }
        if let accessKey = try acceptedAccessKey(rememberedIn: session) { return accessKey }
        guard let prompter = session.approvalPrompter else {
            throw Failure(
                "\(label) needs its password.", code: .locked, remedy: KeyAccountRemedy.supplyPassword)
        }
        let accessKey = try prompter.askHidden(
            "Password of \(label)", whenWrong: Message("Wrong password.").suggesting(CommonRemedy.tryAgain)
        ) {
            try acceptedAccessKey(for: $0)
        }
        guard let accessKey else { throw Failure(keyError: .wrongPassword) }
        return accessKey
    }

    /// Sets the password of an unlocked key, or removes it for `nil`.
    ///
    /// If the vault is unlocked and remembers the old password, it remembers the new one instead.
    package func setPassword(_ password: Secret?, in session: Session, rememberingIn vault: Vault? = nil)
        throws
    {
        if let password, password.isEmpty {
            throw Failure("The password cannot be empty.", remedy: KeyOperationRemedy.clearPassword)
        }
        let accessKey = try withOATHSession { try await $0.setPassword(password) }
        try (vault ?? vaultThatRemembersPassword(in: session))?.update {
            $0.rememberAccessKey(accessKey, for: self)
        }
    }

    /// Erases the key's accounts and its password.
    package func reset(in session: Session) throws {
        try withOATHSession { try await $0.reset() }
        try vaultThatRemembersPassword(in: session)?.update { $0.rememberAccessKey(nil, for: self) }
    }

    /// Tries to unlock the key, and returns whether the access key was right.
    package func accepts(_ accessKey: Secret) throws -> Bool {
        try withOATHSession { oath in
            do {
                try await oath.unlock(accessKey: accessKey)
                return true
            } catch KeyError.wrongPassword {
                return false
            }
        }
    }

    private func acceptedAccessKey(for password: Secret) throws -> Secret? {
        let accessKey = try status.accessKey(for: password)
        return try accepts(accessKey) ? accessKey : nil
    }

    /// If the key rejects every access key that the vault remembers, the vault forgets them.
    private func acceptedAccessKey(rememberedIn session: Session) throws -> Secret? {
        guard let vault = session.vaultIfUnlocked() else { return nil }
        let remembered = try vault.recordsWithoutAccounts().accessKeys(of: self)
        guard !remembered.isEmpty else { return nil }
        if let accessKey = try remembered.first(where: accepts) { return accessKey }
        try vault.update { $0.rememberAccessKey(nil, for: self) }
        session.store.warn("The password of \(label) has changed, so the vault has forgotten the old one.")
        return nil
    }

    private func vaultThatRemembersPassword(in session: Session) throws -> Vault? {
        guard let vault = session.vaultIfUnlocked(),
            try vault.recordsWithoutAccounts().remembersPassword(self)
        else {
            return nil
        }
        return vault
    }
}
