import FobOTP
import FobText

/// The commands of Yubico's OATH protocol, on one connection.
struct OATHApplet {
    /// One account's part of a reply.
    struct Calculation: Equatable {
        let tag: UInt8
        let digits: Int
        let bytes: [UInt8]
    }

    private let channel: APDUChannel
    /// Firmware 4.2.0 to 4.2.6 garbles a command that comes soon after a long reply.
    var needsDummyCommands = false
    var challenge: () -> [UInt8] = { Secret.random(byteCount: 8).revealBytes() }

    private static let algorithms: [Algorithm] = [.sha1, .sha256, .sha512]

    init(_ connection: any CardConnection) {
        channel = APDUChannel(connection: connection, continuation: 0xA5)
    }

    /// Locks the applet too, if it has a password.
    func select() throws(KeyError) -> OATHStatus {
        let reply = try TLV.list(channel.select([0xA0, 0, 0, 5, 0x27, 0x21, 1]))
        guard let version = FirmwareVersion(bytes: reply[tag: 0x79]), let salt = reply[tag: 0x71],
            reply[tag: 0x74]?.count ?? 0 <= 64
        else {
            throw .noApplet
        }
        return OATHStatus(
            version: version, salt: salt, challenge: reply[tag: 0x74],
            passwordAlgorithm: reply[tag: 0x7B]?.first.flatMap(Self.algorithm) ?? .sha1)
    }

    /// Each side proves to the other that it has the access key.
    func validate(_ accessKey: Secret, for status: OATHStatus) throws(KeyError) {
        let (ours, algorithm) = (challenge(), status.passwordAlgorithm)
        let proof = try hmac(algorithm, accessKey, status.challenge ?? [])
        let reply = try send([0xA3, 0, 0], meanings: [0x6A80: .wrongPassword, 0x6984: .wrongPassword]) {
            $0.append(tag: 0x75, [], proof)
            $0.append(tag: 0x74, ours)
        }
        guard try reply[tag: 0x75].map(Secret.init) == hmac(algorithm, accessKey, ours) else {
            throw .malformedReply
        }
    }

    func setAccessKey(_ key: Secret?, algorithm: Algorithm = .sha1) throws(KeyError) {
        guard let key else { return _ = try send([3, 0, 0]) { $0.append(tag: 0x73, []) } }
        let ours = challenge()
        let proof = try hmac(algorithm, key, ours)
        _ = try send([3, 0, 0], meanings: [0x6D00: .unsupported("passwords")]) {
            $0.append(tag: 0x73, [0x20 | Self.number(of: algorithm)], key)
            $0.append(tag: 0x74, ours)
            $0.append(tag: 0x75, [], proof)
        }
    }

    /// Other makers keep other things here too, which are left out.
    func list() throws(KeyError) -> [OATHCredential] {
        try send([0xA1, 0, 0]) { _ in }.compactMap { item in
            guard item.tag == 0x72, let kind = item.value.first, [1, 2].contains(kind >> 4),
                let algorithm = Self.algorithm(kind),
                (2...1 + OATHCredential.idLimit).contains(item.value.count)
            else { return nil }
            return OATHCredential(
                id: Array(item.value.dropFirst()), isTimeBased: kind >> 4 == 2, algorithm: algorithm)
        }
    }

    /// By id. The key uses the one challenge for every period.
    func calculateAll(_ challenge: [UInt8], isWhole: Bool = false) throws(KeyError) -> [[UInt8]: Calculation]
    {
        var (items, results) = (
            try send([0xA4, 0, isWhole ? 0 : 1]) { $0.append(tag: 0x74, challenge) }[...],
            [[UInt8]: Calculation]()
        )
        while let name = items.popFirst() {
            guard name.tag == 0x71, let item = items.popFirst() else { throw .malformedReply }
            results[name.value] = try Calculation(item)
        }
        return results
    }

    func calculate(_ id: [UInt8], _ challenge: [UInt8], isWhole: Bool) throws(KeyError) -> Calculation {
        let reply = try send([0xA2, 0, isWhole ? 0 : 1], meanings: [0x6982: .touchTimedOut]) {
            $0.append(tag: 0x71, id)
            $0.append(tag: 0x74, challenge)
        }
        guard let item = reply.first, item.tag == (isWhole ? 0x75 : 0x76) else { throw .malformedReply }
        return try Calculation(item)
    }

    /// A YubiKey replaces one of the same id without a word.
    func put(_ id: [UInt8], _ generator: Generator, needsTouch: Bool) throws(KeyError) {
        // Neither hashing a long secret nor padding a short one changes its HMAC.
        let (algorithm, given) = (generator.algorithm, generator.secret)
        let secret =
            try given.count <= 64
            ? given : crypto { () throws(OTPError) in try OpenSSL.digest(algorithm, of: given) }
        let padded = Secret.build {
            $0.append(secret)
            $0.append([UInt8](repeating: 0, count: max(0, 14 - secret.count)))
        }
        _ = try send([1, 0, 0], meanings: [0x6F00: .full, 0x6983: .nameTaken]) {
            $0.append(tag: 0x71, id)
            $0.append(
                tag: 0x73,
                [
                    (generator.period == nil ? 0x10 : 0x20) | Self.number(of: algorithm),
                    UInt8(max(6, generator.digits)),
                ], padded)
            if needsTouch { $0.append([0x78, 2]) }
            if let counter = generator.counter, counter > 0 {
                $0.append(tag: 0x7A, UInt32(clamping: counter).bigEndianBytes)
            }
        }
    }

    func delete(_ id: [UInt8]) throws(KeyError) { _ = try send([2, 0, 0]) { $0.append(tag: 0x71, id) } }

    func rename(_ id: [UInt8], to other: [UInt8]) throws(KeyError) {
        _ = try send([5, 0, 0], meanings: [0x6D00: .unsupported("renaming")]) {
            $0.append(tag: 0x71, id)
            $0.append(tag: 0x71, other)
        }
    }

    func reset() throws(KeyError) {
        _ = try send([4, 0xDE, 0xAD], meanings: [0x6D00: .unsupported("resetting")]) { _ in }
    }

    /// - Parameter meanings: Of the statuses that mean something special for this command.
    private func send(
        _ header: [UInt8], meanings: [UInt16: KeyError] = [:], data: (inout SecretBuilder) -> Void
    ) throws(KeyError) -> [TLV] {
        if needsDummyCommands { _ = try? channel.connection.transmit(Secret([0, 0, 0, 0])) }
        do {
            return try TLV.list(channel.send(header, .build(data)))
        } catch {
            guard case .refused(let status) = error else { throw error }
            let usual: [UInt16: KeyError] = [
                0x6982: .passwordNeeded, 0x6984: .noSuchCredential, 0x6A82: .noSuchCredential, 0x6A84: .full,
                0x6581: .damagedCredential,
                0x6985: .secureChannelNeeded,
            ]
            throw meanings[status] ?? usual[status] ?? error
        }
    }

    private func hmac(_ algorithm: Algorithm, _ key: Secret, _ message: [UInt8]) throws(KeyError) -> Secret {
        try crypto { () throws(OTPError) in try OpenSSL.hmac(algorithm, key: key, message: message) }
    }

    private static func algorithm(_ kind: UInt8) -> Algorithm? {
        (1...3).contains(kind & 0xF) ? algorithms[Int(kind & 0xF) - 1] : nil
    }

    private static func number(of algorithm: Algorithm) -> UInt8 {
        UInt8((algorithms.firstIndex(of: algorithm) ?? 0) + 1)
    }
}

extension OATHApplet.Calculation {
    fileprivate init(_ item: TLV) throws(KeyError) {
        let sizes: [UInt8: [Int]] = [0x75: [21, 33, 65], 0x76: [5], 0x77: [1], 0x7C: [1]]
        guard sizes[item.tag]?.contains(item.value.count) == true else { throw .malformedReply }
        self.init(tag: item.tag, digits: Int(item.value[0]), bytes: Array(item.value.dropFirst()))
    }

    /// `nil` if it has no code, or an impossible number of digits.
    func text(isSteam: Bool) -> String? {
        guard !bytes.isEmpty, (4...10).contains(digits) else { return nil }
        let value =
            tag == 0x75
            ? bytes.withUnsafeBytes { Generator.truncate($0) } : UInt64(bigEndian: bytes) & 0x7FFF_FFFF
        return isSteam ? Generator.steamCode(of: value) : Generator.decimalCode(of: value, digits: digits)
    }
}

func crypto(_ work: () throws(OTPError) -> Secret) throws(KeyError) -> Secret {
    do { return try work() } catch { throw .unsupported("that algorithm on this system") }
}
