import FobAccounts
import FobHardware
import FobLinux
import FobText
import FobUnicode

/// A connected key that holds one-time codes. Its calls block, as a vault's do.
package struct SecurityKey: Sendable {
    package let reader: CardReader
    package let oath: OATHSession
    package let status: OATHStatus
    /// `nil` if it was not read, or if the key is of another make and has no Management applet.
    package let info: DeviceInfo?

    /// - Parameter readingDeviceInfo: Pass `false` to save an exchange with the key if its model will not be shown.
    package init(_ reader: CardReader, readingDeviceInfo: Bool = true) throws {
        let oath = OATHSession(reader)
        let status = try blockingWait { try await oath.status() }
        // A prompt for the password names the key, so it needs the model too.
        let needsInfo = readingDeviceInfo || status.hasPassword
        let info = needsInfo ? try? blockingWait { try await ManagementSession(reader).info() } : nil
        self.init(reader: reader, oath: oath, status: status, info: info)
    }

    private init(reader: CardReader, oath: OATHSession, status: OATHStatus, info: DeviceInfo?) {
        self.reader = reader
        self.oath = oath
        self.status = status
        self.info = info
    }

    /// Reads the key's status again, because another program may have set its password or reset it.
    package func refreshed() throws -> SecurityKey {
        do {
            let status = try blockingWait { try await oath.status() }
            return SecurityKey(reader: reader, oath: oath, status: status, info: info)
        } catch KeyError.differentKey {
            return try SecurityKey(reader)
        }
    }

    /// How many more accounts fit, or `nil` if the key's capacity is not known.
    package func freeSlots(_ accountCount: Int) -> Int? { info.map { max(0, $0.capacity - accountCount) } }

    package var model: String { info?.model ?? reader.name }

    package var firmware: String { (info?.version ?? status.version).description }

    /// The model and the serial number, such as `YubiKey 5 NFC 12345678`.
    package var label: String { model + (info?.serial.map { " \($0)" } ?? "") }

    package var json: JSON { json(hasPassword: status.hasPassword) }

    package func json(hasPassword: Bool) -> JSON {
        [
            "model": model,
            "firmware": firmware,
            "serial": info?.serial.map(Int.init),
            "connection": reader.transport.rawValue.lowercased(),
            "reader": reader.name,
            "has_password": hasPassword,
        ]
    }

    /// The key's accounts, sorted as in Yubico's apps. By default, those that the apps hide are left out.
    package func accounts(at time: UnixTime, includingHidden: Bool = false) throws -> [KeyAccount] {
        try withOATHSession { try await $0.readings(at: time) }
            .filter { includingHidden || !$0.credential.isHidden }
            .map { KeyAccount(key: self, reading: $0, readAt: time) }
            .map { (sortKey: $0.label.searchFolded, account: $0) }
            .sorted { $0.sortKey < $1.sortKey }
            .map(\.account)
    }

    /// Blocks until `work` is done. A `KeyError` becomes a ``Failure``.
    @discardableResult
    package func withOATHSession<Value: Sendable>(
        _ work: @escaping @Sendable (OATHSession) async throws -> Value
    ) throws -> Value {
        do {
            return try blockingWait { try await work(oath) }
        } catch let error as KeyError {
            throw Failure(keyError: error)
        }
    }

    /// Has the key calculate a code, and calls `askForTouch` if it seems to be waiting for one.
    func calculate(
        _ credential: OATHCredential, at time: UnixTime, isKnownToNeedTouch: Bool,
        askForTouch: @escaping @Sendable () -> Void
    ) throws -> Code {
        // A key does not say whether an HOTP account needs a touch, so a slow answer is taken to mean that it does.
        // Over NFC, the tap counts as the touch.
        let isOverNFC = reader.transport == .nfc
        let asksAtOnce = isKnownToNeedTouch && !isOverNFC
        return try withOATHSession { oath in
            let prompt = Task {
                if !asksAtOnce { try await Task.sleep(for: .milliseconds(isOverNFC ? 2000 : 500)) }
                askForTouch()
            }
            defer { prompt.cancel() }
            return Code(try await oath.code(of: credential, at: time))
        }
    }
}
