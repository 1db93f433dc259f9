import FobAccounts
import FobHardware
import FobLinux
import FobText
import FobUnicode

/// A key that is within reach. Its calls block, as a vault's do.
package struct SecurityKey: Sendable {
    package let reader: CardReader
    package let oath: OATHSession
    package let status: OATHStatus
    /// `nil` for a compatible key.
    package let info: DeviceInfo?

    /// - Parameter isIntroduced: False saves a turn with the card, where nothing will show its model.
    package init(_ reader: CardReader, readingDeviceInfo isIntroduced: Bool = true) throws {
        let oath = OATHSession(reader)
        (self.reader, self.oath) = (reader, oath)
        (status, info) = try blockingWait {
            let status = try await oath.status()
            return (
                status, isIntroduced || status.hasPassword ? try? await ManagementSession(reader).info() : nil
            )
        }
    }

    private init(_ old: SecurityKey, status: OATHStatus) {
        (reader, oath, info, self.status) = (old.reader, old.oath, old.info, status)
    }

    /// As it is now: another program may have set its password, or reset it.
    package func refreshed() throws -> SecurityKey {
        do { return try SecurityKey(self, status: blockingWait { try await oath.status() }) } catch KeyError
            .differentKey
        { return try SecurityKey(reader) }
    }

    /// `nil` for a key whose size is not known.
    package func freeSlots(_ count: Int) -> Int? { info.map { max(0, $0.capacity - count) } }

    package var model: String { info?.model ?? reader.name }

    package var firmware: String { (info?.version ?? status.version).description }

    /// `YubiKey 5 NFC 12345678`.
    package var label: String { model + (info?.serial.map { " \($0)" } ?? "") }

    package var json: JSON { json(hasPassword: status.hasPassword) }

    package func json(hasPassword: Bool) -> JSON {
        [
            "model": model, "firmware": firmware, "serial": info?.serial.map(Int.init),
            "connection": reader.transport.rawValue.lowercased(),
            "reader": reader.name, "has_password": hasPassword,
        ]
    }

    /// In Yubico's order, and without those that its apps hide.
    package func accounts(at time: UnixTime, includingHidden: Bool = false) throws -> [KeyAccount] {
        try withOATHSession { try await $0.readings(at: time) }.filter {
            includingHidden || !$0.credential.isHidden
        }
        .map { KeyAccount(key: self, reading: $0, readAt: time) }.map { ($0.label.searchFolded, $0) }
        .sorted {
            $0.0 < $1.0
        }.map(\.1)
    }

    @discardableResult
    package func withOATHSession<Value: Sendable>(
        _ work: @escaping @Sendable (OATHSession) async throws -> Value
    ) throws
        -> Value
    {
        do { return try blockingWait { try await work(oath) } } catch let error as KeyError {
            throw Failure(error)
        }
    }
}

extension SecurityKey {
    /// Nothing tells whether an HOTP account needs a touch, except that the key is slow to answer.
    func calculate(
        _ credential: OATHCredential, at time: UnixTime, isKnownToNeedTouch isTouchSure: Bool,
        askForTouch: @escaping @Sendable () -> Void
    ) throws -> Code {
        let isTapped = reader.transport == .nfc
        return try withOATHSession { oath in
            let asking = Task {
                if !isTouchSure || isTapped {
                    try await Task.sleep(for: .milliseconds(isTapped ? 2000 : 500))
                }
                askForTouch()
            }
            defer { asking.cancel() }
            return Code(try await oath.code(of: credential, at: time))
        }
    }
}

extension Failure {
    package static let noKeyAccountMatches = Failure(
        "No account on a key matches. Run 'fob key list' to see them.", code: .noSingleMatch)
    package static let noKeyAmongCards = Failure(KeyError.noApplet)

    init(_ error: KeyError) {
        self.init(
            Message(error.description),
            code: [.passwordNeeded, .wrongPassword].contains(error) ? .locked : .failed)
    }
}
