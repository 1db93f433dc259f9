import FobOTP
import FobText

/// The one-time codes on one key.
///
/// Each call connects to the card, unlocks it if necessary, does its work, locks it again and disconnects. A session
/// can therefore live as long as you like, and other programs can use the key between calls.
public actor OATHSession {
    private let card: any SmartCard
    private let executor = CardExecutor()
    /// The salt of the key that the session first connected to.
    private var salt: [UInt8]?
    private var accessKey: Secret?
    private var idsKnownToNeedTouch: Set<[UInt8]> = []

    /// The session runs on a thread of its own, because a card blocks while it waits for a touch.
    public nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    /// Makes a session. It belongs to the first key that it connects to, and refuses any other in that reader.
    public init(_ card: any SmartCard) { self.card = card }

    /// Reads the applet's version, and whether it has a password. This needs no password.
    public func status() throws(KeyError) -> OATHStatus {
        try withTransaction(unlocking: false) { _, status in status }
    }

    /// Checks an access key from ``OATHStatus/accessKey(for:)``, and uses it from now on.
    public func unlock(accessKey: Secret) throws(KeyError) {
        try withTransaction(unlocking: false) { applet, status throws(KeyError) in
            if status.hasPassword { try applet.validate(accessKey, for: status) }
        }
        self.accessKey = accessKey
    }

    /// Forgets the access key.
    public func lock() { accessKey = nil }

    /// Lists the accounts on the key, without their codes.
    public func credentials() throws(KeyError) -> [OATHCredential] {
        try withTransaction { applet, _ throws(KeyError) in try applet.list() }
    }

    /// Lists every account, with its code if that needs no touch and advances no counter.
    ///
    /// - Parameter time: The time of the codes, in Unix seconds.
    public func readings(at time: UInt64) throws(KeyError) -> [OATHReading] {
        try withTransaction { applet, _ throws(KeyError) in
            let credentials = try applet.list()
            var results: [[UInt8]: OATHCalculation] = [:]
            do throws(KeyError) {
                results = try applet.calculateAll((time / OATHCredential.defaultPeriod).bigEndianBytes)
            } catch .damagedCredential, .refused, .secureChannelNeeded, .noSuchCredential {
                // One damaged account fails the whole command, and some keys lack the command.
            }
            guard !results.isEmpty else { return try readOneByOne(credentials, at: time, from: applet) }
            return try credentials.map { credential throws(KeyError) in
                try applet.reading(of: credential, from: results[credential.id], at: time)
            }
        }
    }

    /// Calculates one code, and waits for a touch if the account needs one.
    ///
    /// For HOTP each call advances the counter, so retry only if the user asks.
    ///
    /// - Parameters:
    ///   - credential: An account of this key.
    ///   - time: The time of the code, in Unix seconds. HOTP ignores it.
    public func code(of credential: OATHCredential, at time: UInt64) throws(KeyError) -> OATHCode {
        try withTransaction { applet, _ throws(KeyError) in try applet.code(of: credential, at: time).code }
    }

    /// Stores an account. Its secret can never be read back.
    ///
    /// - Parameters:
    ///   - account: The account, with its secret.
    ///   - needsTouch: Whether the key is to wait for a touch before each code.
    ///   - replacing: Whether to erase an account of the same name, instead of throwing ``KeyError/nameTaken``.
    @discardableResult
    public func add(_ account: OTPAuthURI, needsTouch: Bool = false, replacing: Bool = false) throws(KeyError)
        -> OATHCredential
    {
        let credential = try OATHCredential(account)
        return try withTransaction { applet, status throws(KeyError) in
            let version = status.version
            let ids = try applet.list().map(\.id)
            if needsTouch, !version.supportsTouch { throw .unsupported("touch") }
            if credential.algorithm == .sha512, !version.supportsSHA512 { throw .unsupported("SHA-512") }
            let isPrefixOfAnotherID = ids.contains { $0 != credential.id && $0.starts(with: credential.id) }
            if isPrefixOfAnotherID, version.overwritesLongerNames {
                throw .unsupported("a name that is the start of another")
            }
            let isNameTaken = ids.contains(credential.id)
            if isNameTaken, !replacing { throw .nameTaken }
            do throws(KeyError) {
                try applet.put(credential.id, account.generator, needsTouch: needsTouch)
            } catch {
                // Keys of other makes refuse to replace, some with the status of a FIPS YubiKey that wants a secure
                // channel. They report version 6 or later. A FIPS key must not lose the old account.
                let refusesToReplace =
                    error == .nameTaken || (error == .secureChannelNeeded && version.major >= 6)
                guard refusesToReplace, isNameTaken else { throw error }
                try applet.delete(credential.id)
                try applet.put(credential.id, account.generator, needsTouch: needsTouch)
            }
            return credential
        }
    }

    /// Renames an account, and returns it with its new id. This needs firmware 5.3 or later.
    @discardableResult
    public func rename(_ credential: OATHCredential, issuer: String, name: String) throws(KeyError)
        -> OATHCredential
    {
        let renamed = try credential.renamed(issuer: issuer, name: name)
        guard renamed.id != credential.id else { return renamed }
        return try withTransaction { applet, status throws(KeyError) in
            guard status.version.supportsRenaming else { throw .unsupported("renaming") }
            guard try !applet.list().contains(where: { $0.id == renamed.id }) else { throw .nameTaken }
            try applet.rename(credential.id, to: renamed.id)
            return renamed
        }
    }

    /// Erases an account permanently.
    public func delete(_ credential: OATHCredential) throws(KeyError) {
        try withTransaction { applet, _ throws(KeyError) in try applet.delete(credential.id) }
    }

    /// Sets, changes or (with `nil`) removes the password, and returns its access key.
    @discardableResult
    public func setPassword(_ password: Secret?) throws(KeyError) -> Secret? {
        accessKey = try withTransaction { applet, status throws(KeyError) in
            // A new password always uses SHA-1, whatever the old one used.
            let newStatus = OATHStatus(
                version: status.version, salt: status.salt, hasPassword: password != nil)
            let newKey = try password.map(newStatus.accessKey)
            try applet.setAccessKey(newKey)
            // Some keys stay unlocked until the applet is selected again.
            _ = try? applet.select()
            return newKey
        }
        return accessKey
    }

    /// Erases every account and the password. This needs no password.
    public func reset() throws(KeyError) {
        try withTransaction(unlocking: false) { applet, _ throws(KeyError) in try applet.reset() }
        salt = nil
        accessKey = nil
    }

    private func withTransaction<Value>(
        unlocking: Bool = true, _ work: (OATHApplet, OATHStatus) throws(KeyError) -> Value
    ) throws(KeyError) -> Value {
        let connection = try card.connect()
        defer { connection.close() }
        var applet = OATHApplet(connection)
        let status = try applet.select()
        let isSameKey = salt == nil || salt == status.salt
        guard isSameKey else { throw .differentKey }
        salt = status.salt
        applet.needsDummyCommands = card.transport == .usb && status.version.garblesCommandsOverUSB
        // Disconnecting would leave the applet unlocked for the next program, so selecting it again locks it.
        defer { if status.hasPassword { _ = try? applet.select() } }
        if unlocking, status.hasPassword {
            guard let accessKey else { throw .passwordNeeded }
            try applet.validate(accessKey, for: status)
        }
        return try work(applet, status)
    }

    /// Without CALCULATE ALL, only a timeout shows that an account needs a touch. To wait at most once, this reports
    /// all later time-based accounts as needing one too.
    private func readOneByOne(_ credentials: [OATHCredential], at time: UInt64, from applet: OATHApplet)
        throws(KeyError) -> [OATHReading]
    {
        var hasWaited = false
        return try credentials.map { credential throws(KeyError) in
            if credential.period != nil, hasWaited || idsKnownToNeedTouch.contains(credential.id) {
                return OATHReading(credential: credential, state: .needsTouch, digits: nil)
            }
            let reading = try applet.reading(of: credential, from: nil, at: time)
            if reading.state == .needsTouch {
                idsKnownToNeedTouch.insert(credential.id)
                hasWaited = true
            }
            return reading
        }
    }
}
