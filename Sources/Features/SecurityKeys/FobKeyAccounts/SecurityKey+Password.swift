import FobHardware
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault

extension SecurityKey {
    /// Returns false if it needs a password that `records` do not have right.
    package func unlock(remembered records: Records?) throws -> Bool {
        try !status.hasPassword || records?.accessKeys(of: self).contains { try accepts($0) } == true
    }

    package func unlock(rememberedIn session: Session) throws -> Bool {
        try unlock(remembered: session.vaultIfOpen(if: status.hasPassword)?.settingsRecords())
    }

    /// Whether it has no password, or its session has the right one.
    package func isUnlocked() throws -> Bool {
        try !status.hasPassword
            || withOATHSession { oath in
                do { _ = try await oath.credentials() } catch KeyError.passwordNeeded, KeyError.wrongPassword
                { return false }
                return true
            }
    }

    /// Unlocks it in the way that troubles the user least, and returns its access key if it has one.
    ///
    /// - Parameter password: The only one to try, if a script gave one.
    @discardableResult
    package func unlock(password: Secret? = nil, in session: Session) throws -> Secret? {
        guard status.hasPassword else { return nil }
        func attempt(_ password: Secret) throws -> Secret? {
            let accessKey = try status.accessKey(for: password)
            return try accepts(accessKey) ? accessKey : nil
        }
        if let password {
            guard let accessKey = try attempt(password) else { throw Failure(KeyError.wrongPassword) }
            return accessKey
        }
        if let vault = session.vaultIfOpen(),
            case let remembered = try vault.settingsRecords().accessKeys(of: self), !remembered.isEmpty
        {
            if let accessKey = try remembered.first(where: accepts) { return accessKey }
            try vault.update { $0.rememberAccessKey(nil, for: self) }
            session.store.warn(
                "The password of \(label) has changed, so the vault has forgotten the old one.")
        }
        guard let user = session.approvalPrompter else {
            throw Failure(
                "\(label) needs its password. Use a terminal, or give --password-file.", code: .locked)
        }
        guard
            let accessKey = try user.askHidden(
                "Password of \(label)", whenWrong: "Wrong password. Try again.", accept: attempt)
        else {
            throw Failure(KeyError.wrongPassword)
        }
        return accessKey
    }

    /// Sets or removes the password of an unlocked key. A vault that is open and had the old one gets the new.
    package func setPassword(_ password: Secret?, in session: Session, rememberingIn vault: Vault? = nil)
        throws
    {
        guard password?.isEmpty != true else {
            throw Failure("The password cannot be empty. Clear it instead.")
        }
        let accessKey = try withOATHSession { try await $0.setPassword(password) }
        try (vault ?? vaultThatRemembers(in: session))?.update { $0.rememberAccessKey(accessKey, for: self) }
    }

    package func reset(in session: Session) throws {
        try withOATHSession { try await $0.reset() }
        try vaultThatRemembers(in: session)?.update { $0.rememberAccessKey(nil, for: self) }
    }

    private func vaultThatRemembers(in session: Session) throws -> Vault? {
        try session.vaultIfOpen().flatMap { try $0.settingsRecords().remembersPassword(self) ? $0 : nil }
    }

    package func accepts(_ accessKey: Secret) throws -> Bool {
        try withOATHSession { oath in
            do { try await oath.unlock(accessKey: accessKey) } catch KeyError.wrongPassword { return false }
            return true
        }
    }
}

extension Records {
    private static let passwordKind = RecordKind("key password", flags: .withAccounts)

    package func remembersPassword(_ key: SecurityKey) -> Bool { !accessKeys(of: key).isEmpty }

    /// `nil` forgets it, by purging, so that it goes from the backups too.
    package mutating func rememberAccessKey(_ accessKey: Secret?, for key: SecurityKey) {
        guard accessKeys(of: key) != [accessKey].compactMap(\.self) else { return }
        for (id, _) in records(of: key) { self[Self.passwordKind, id].purge() }
        guard let accessKey else { return }
        let id = RecordID.random()
        self[Self.passwordKind, id]["salt"] = Secret(key.status.salt)
        self[Self.passwordKind, id]["access key"] = accessKey
    }

    /// Also those of keys that are lost.
    package mutating func forgetKeyPasswords() {
        for (id, _) in unpurged(Self.passwordKind) { self[Self.passwordKind, id].purge() }
    }

    /// Two computers may each have remembered one.
    fileprivate func accessKeys(of key: SecurityKey) -> [Secret] {
        records(of: key).compactMap { $0.record["access key"] }
    }

    private func records(of key: SecurityKey) -> [(id: RecordID, record: Record)] {
        unpurged(Self.passwordKind).filter { $0.record["salt"] == Secret(key.status.salt) }
    }
}
