import FobOTP
import FobText

/// The one-time codes on one key.
///
/// Each call takes the card, unlocks it if need be, does its work, locks it again and lets it go. So a session
/// can be kept for as long as is handy, and other programs can use the key in between.
public actor OATHSession {
    private let card: any SmartCard
    private let executor = CardExecutor()
    private var salt: [UInt8]?
    private var accessKey: Secret?
    private var needingTouch: Set<[UInt8]> = []

    public nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    /// The session belongs to the key that it first meets, and refuses any other in that reader.
    public init(_ card: any SmartCard) { self.card = card }

    /// Needs no password.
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

    public func credentials() throws(KeyError) -> [OATHCredential] {
        try withTransaction { applet, _ throws(KeyError) in try applet.list() }
    }

    /// Every account, with its code at `time` where that takes no touch and moves no counter.
    public func readings(at time: UInt64) throws(KeyError) -> [OATHReading] {
        try withTransaction { applet, _ throws(KeyError) in
            let credentials = try applet.list()
            var results: [[UInt8]: OATHApplet.Calculation] = [:]
            do throws(KeyError) {
                results = try applet.calculateAll((time / 30).bigEndianBytes)
            } catch .damagedCredential, .refused, .secureChannelNeeded, .noSuchCredential {
                // One damaged account fails them all, and some keys lack the command. Each is then asked by itself.
            }
            var hasWaited = false
            return try credentials.map { credential throws(KeyError) in
                // Only waiting in vain tells that one needs a touch, so that is done once, and the rest wait to be asked for.
                if results.isEmpty, credential.period != nil,
                    hasWaited || needingTouch.contains(credential.id)
                {
                    return OATHReading(credential: credential, state: .needsTouch, digits: nil)
                }
                let reading = try Self.reading(of: credential, results[credential.id], at: time, from: applet)
                if results.isEmpty, reading.state == .needsTouch {
                    hasWaited = needingTouch.insert(credential.id).inserted
                }
                return reading
            }
        }
    }

    /// One code. It waits for a touch if the account needs one, and moves an HOTP counter on, so never retry it unasked.
    public func code(of credential: OATHCredential, at time: UInt64) throws(KeyError) -> OATHCode {
        try withTransaction { applet, _ throws(KeyError) in
            try Self.calculate(credential, at: time, on: applet).code
        }
    }

    /// Stores an account. Its secret can never be read back.
    ///
    /// - Parameter replacing: Whether it may destroy one of the same name. Otherwise that throws ``KeyError/nameTaken``.
    @discardableResult
    public func add(_ account: OTPAuthURI, needsTouch: Bool = false, replacing: Bool = false) throws(KeyError)
        -> OATHCredential
    {
        let (credential, generator) = (try OATHCredential(account), account.generator)
        return try withTransaction { applet, status throws(KeyError) in
            let (version, ids) = (status.version, try applet.list().map(\.id))
            guard !needsTouch || version.isAtLeast(FirmwareVersion(4, 2)) else { throw .unsupported("touch") }
            guard
                generator.algorithm != .sha512
                    || version.isAtLeast(FirmwareVersion(4, 3, 1)) && (version.major, version.minor) != (4, 4)
            else {
                throw .unsupported("SHA-512")
            }
            // These would write over the account with the longer name.
            if (FirmwareVersion(4, 0)...FirmwareVersion(4, 3, 4)).contains(version),
                ids.contains(where: { $0 != credential.id && $0.starts(with: credential.id) })
            {
                throw .unsupported("a name that is the start of another")
            }
            guard replacing || !ids.contains(credential.id) else { throw .nameTaken }
            do throws(KeyError) {
                try applet.put(credential.id, generator, needsTouch: needsTouch)
            } catch {
                // Other makers' keys do not replace. A FIPS key's refusal looks the same, and must delete nothing.
                let isOtherMake = error == .nameTaken || error == .secureChannelNeeded && version.major >= 6
                guard isOtherMake, ids.contains(credential.id) else { throw error }
                try applet.delete(credential.id)
                try applet.put(credential.id, generator, needsTouch: needsTouch)
            }
            return credential
        }
    }

    @discardableResult
    public func rename(_ credential: OATHCredential, issuer: String, name: String) throws(KeyError)
        -> OATHCredential
    {
        let renamed = try credential.renamed(issuer: issuer, name: name)
        guard renamed.id != credential.id else { return renamed }
        return try withTransaction { applet, status throws(KeyError) in
            guard status.version.isAtLeast(FirmwareVersion(5, 3)) else { throw .unsupported("renaming") }
            guard try !applet.list().contains(where: { $0.id == renamed.id }) else { throw .nameTaken }
            try applet.rename(credential.id, to: renamed.id)
            return renamed
        }
    }

    public func delete(_ credential: OATHCredential) throws(KeyError) {
        try withTransaction { applet, _ throws(KeyError) in try applet.delete(credential.id) }
    }

    /// Sets, changes or (with `nil`) removes the password, and returns its access key.
    @discardableResult
    public func setPassword(_ password: Secret?) throws(KeyError) -> Secret? {
        accessKey = try withTransaction { applet, status throws(KeyError) in
            let fresh = OATHStatus(
                version: status.version, salt: status.salt, challenge: nil, passwordAlgorithm: .sha1)
            let key = try password.map(fresh.accessKey)
            try applet.setAccessKey(key)
            // Some keys stay open until they are selected again.
            _ = try? applet.select()
            return key
        }
        return accessKey
    }

    /// Erases every account and the password. It needs no password.
    public func reset() throws(KeyError) {
        try withTransaction(unlocking: false) { applet, _ throws(KeyError) in try applet.reset() }
        (salt, accessKey) = (nil, nil)
    }

    private func withTransaction<Value>(
        unlocking: Bool = true, _ work: (OATHApplet, OATHStatus) throws(KeyError) -> Value
    )
        throws(KeyError) -> Value
    {
        let connection = try card.connect()
        defer { connection.close() }
        var applet = OATHApplet(connection)
        let status = try applet.select()
        guard salt ?? status.salt == status.salt else { throw .differentKey }
        salt = status.salt
        applet.needsDummyCommands =
            card.transport == .usb
            && (FirmwareVersion(4, 2)...FirmwareVersion(4, 2, 6)).contains(status.version)
        // Letting go of a card leaves it unlocked for the next program.
        defer { if status.hasPassword { _ = try? applet.select() } }
        if unlocking, status.hasPassword {
            guard let accessKey else { throw .passwordNeeded }
            try applet.validate(accessKey, for: status)
        }
        return try work(applet, status)
    }

    private static func reading(
        of credential: OATHCredential, _ result: OATHApplet.Calculation?, at time: UInt64,
        from applet: OATHApplet
    ) throws(KeyError) -> OATHReading {
        func reading(_ state: OATHReading.State, _ digits: Int?) -> OATHReading {
            OATHReading(
                credential: credential, state: state,
                digits: credential.isSteam ? 5 : digits.flatMap { (4...10).contains($0) ? $0 : nil })
        }
        guard let period = credential.period else { return reading(.counterBased, result?.digits) }
        guard period > 0, result?.tag != 0x77 else { return reading(.damaged, result?.digits) }
        guard result?.tag != 0x7C else { return reading(.needsTouch, result?.digits) }
        if period == 30, !credential.isSteam, let text = result?.text(isSteam: false) {
            return reading(
                .code(OATHCode(text: text, validity: validity(at: time, period: period))), result?.digits)
        }
        do {
            let (code, digits) = try calculate(credential, at: time, on: applet)
            return reading(.code(code), digits)
        } catch .touchTimedOut {
            return reading(.needsTouch, nil)
        } catch .damagedCredential, .malformedReply, .refused, .noSuchCredential {
            return reading(.damaged, nil)
        }
    }

    private static func calculate(_ credential: OATHCredential, at time: UInt64, on applet: OATHApplet)
        throws(KeyError) -> (code: OATHCode, digits: Int)
    {
        guard credential.period != 0 else { throw .damagedCredential }
        let result = try applet.calculate(
            credential.id, credential.period.map { (time / $0).bigEndianBytes } ?? [],
            isWhole: credential.isSteam)
        guard let text = result.text(isSteam: credential.isSteam) else { throw .damagedCredential }
        return (
            OATHCode(text: text, validity: credential.period.map { validity(at: time, period: $0) }),
            result.digits
        )
    }

    private static func validity(at time: UInt64, period: UInt64) -> Range<UInt64> {
        time - time % period..<(time - time % period).addingSaturating(period)
    }
}
