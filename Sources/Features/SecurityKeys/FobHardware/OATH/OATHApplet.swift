import FobOTP
import FobText

/// The commands of Yubico's OATH protocol, on one connection.
struct OATHApplet {
    private let channel: APDUChannel
    /// Firmware 4.2.0 to 4.2.6 garbles a command that comes soon after a long reply.
    var needsDummyCommands = false
    var makeChallenge: () -> [UInt8] = { Secret.random(byteCount: 8).revealBytes() }

    private static let appletID: [UInt8] = [0xA0, 0, 0, 5, 0x27, 0x21, 1]
    /// The protocol numbers these from 1.
    private static let algorithms: [Algorithm] = [.sha1, .sha256, .sha512]
    private static let secretLengths = 14...64
    private static let maximumChallengeLength = 64
    private static let requireTouchProperty: UInt8 = 2

    private static let commonErrors: [UInt16: KeyError] = [
        StatusWord.securityConditionNotSatisfied: .passwordNeeded,
        StatusWord.referenceDataNotUsable: .noSuchCredential,
        StatusWord.fileNotFound: .noSuchCredential,
        StatusWord.notEnoughMemory: .full,
        StatusWord.memoryFailure: .damagedCredential,
        StatusWord.conditionsNotSatisfied: .secureChannelNeeded,
    ]

    init(_ connection: any CardConnection) {
        channel = APDUChannel(
            connection: connection, sendRemainingInstruction: OATHInstruction.sendRemaining.rawValue)
    }

    /// Selecting the applet also locks it, if it has a password.
    func select() throws(KeyError) -> OATHStatus {
        let reply = try TLV.list(channel.select(Self.appletID))
        let challenge = reply[tag: OATHTag.challenge]
        guard let version = FirmwareVersion(bytes: reply[tag: OATHTag.version]),
            let salt = reply[tag: OATHTag.name], (challenge ?? []).count <= Self.maximumChallengeLength
        else { throw .noApplet }
        return OATHStatus(
            version: version, salt: salt, challenge: challenge,
            passwordAlgorithm: reply[tag: OATHTag.algorithm]?.first.flatMap(Self.algorithm) ?? .sha1)
    }

    /// Unlocks the applet. The host and the key each prove that they have the access key.
    func validate(_ accessKey: Secret, for status: OATHStatus) throws(KeyError) {
        let hostChallenge = makeChallenge()
        let hostProof = try hmac(status.passwordAlgorithm, accessKey, status.challenge ?? [])
        let reply = try send(
            .validate,
            errors: [
                StatusWord.incorrectData: .wrongPassword, StatusWord.referenceDataNotUsable: .wrongPassword,
            ]
        ) {
            $0.append(tag: OATHTag.fullResponse, [], hostProof)
            $0.append(tag: OATHTag.challenge, hostChallenge)
        }
        let expectedProof = try hmac(status.passwordAlgorithm, accessKey, hostChallenge)
        let keyKnowsAccessKey = reply[tag: OATHTag.fullResponse].map(Secret.init) == expectedProof
        guard keyKnowsAccessKey else { throw .malformedReply }
    }

    /// `nil` removes the password.
    func setAccessKey(_ key: Secret?, algorithm: Algorithm = .sha1) throws(KeyError) {
        guard let key else {
            try send(.setCode) { $0.append(tag: OATHTag.key, []) }
            return
        }
        let challenge = makeChallenge()
        let proof = try hmac(algorithm, key, challenge)
        try send(.setCode, errors: [StatusWord.instructionNotSupported: .unsupported("passwords")]) {
            $0.append(tag: OATHTag.key, [OATHType.totp | Self.number(of: algorithm)], key)
            $0.append(tag: OATHTag.challenge, challenge)
            $0.append(tag: OATHTag.fullResponse, [], proof)
        }
    }

    /// Keys of other makes also list things that are not OTP accounts, and those are left out.
    func list() throws(KeyError) -> [OATHCredential] {
        try send(.list) { _ in }.compactMap { item in
            guard item.tag == OATHTag.nameList, let typeByte = item.value.first else { return nil }
            let type = typeByte & 0xF0
            let id = item.value.dropFirst()
            guard type == OATHType.hotp || type == OATHType.totp, let algorithm = Self.algorithm(typeByte),
                (1...OATHCredential.maximumIDLength).contains(id.count)
            else { return nil }
            return OATHCredential(id: id, isTimeBased: type == OATHType.totp, algorithm: algorithm)
        }
    }

    /// Returns the results by credential id. The key uses the same challenge for every period.
    func calculateAll(_ challenge: [UInt8], truncating: Bool = true) throws(KeyError) -> [[UInt8]:
        OATHCalculation]
    {
        var items = try send(.calculateAll, parameters: [0, truncating ? 1 : 0]) {
            $0.append(tag: OATHTag.challenge, challenge)
        }[...]
        var results: [[UInt8]: OATHCalculation] = [:]
        while let name = items.popFirst() {
            guard name.tag == OATHTag.name, let item = items.popFirst() else { throw .malformedReply }
            results[name.value] = try OATHCalculation(item)
        }
        return results
    }

    func calculate(_ id: [UInt8], _ challenge: [UInt8], truncating: Bool) throws(KeyError) -> OATHCalculation
    {
        let reply = try send(
            .calculate, parameters: [0, truncating ? 1 : 0],
            errors: [StatusWord.securityConditionNotSatisfied: .touchTimedOut]
        ) {
            $0.append(tag: OATHTag.name, id)
            $0.append(tag: OATHTag.challenge, challenge)
        }
        let expectedTag = truncating ? OATHTag.truncatedResponse : OATHTag.fullResponse
        guard let item = reply.first, item.tag == expectedTag else { throw .malformedReply }
        return try OATHCalculation(item)
    }

    /// A YubiKey silently replaces a credential that has the same id.
    func put(_ id: [UInt8], _ generator: Generator, needsTouch: Bool) throws(KeyError) {
        let secret = try Self.storableSecret(of: generator)
        let type = generator.period == nil ? OATHType.hotp : OATHType.totp
        let header = [type | Self.number(of: generator.algorithm), UInt8(max(6, generator.digits))]
        // Keys of other makes use these two statuses in their own way.
        try send(
            .put, errors: [StatusWord.noDiagnosis: .full, StatusWord.authenticationMethodBlocked: .nameTaken]
        ) {
            $0.append(tag: OATHTag.name, id)
            $0.append(tag: OATHTag.key, header, secret)
            // The property has no length byte.
            if needsTouch { $0.append([OATHTag.property, Self.requireTouchProperty]) }
            if let counter = generator.counter, counter > 0 {
                $0.append(tag: OATHTag.initialCounter, UInt32(clamping: counter).bigEndianBytes)
            }
        }
    }

    func delete(_ id: [UInt8]) throws(KeyError) {
        try send(.delete) { $0.append(tag: OATHTag.name, id) }
    }

    func rename(_ id: [UInt8], to newID: [UInt8]) throws(KeyError) {
        try send(.rename, errors: [StatusWord.instructionNotSupported: .unsupported("renaming")]) {
            $0.append(tag: OATHTag.name, id)
            $0.append(tag: OATHTag.name, newID)
        }
    }

    func reset() throws(KeyError) {
        try send(
            .reset, parameters: [0xDE, 0xAD],
            errors: [StatusWord.instructionNotSupported: .unsupported("resetting")]
        ) { _ in }
    }

    /// - Parameter errors: The status words that have a special meaning for this instruction.
    @discardableResult
    private func send(
        _ instruction: OATHInstruction, parameters: [UInt8] = [0, 0], errors: [UInt16: KeyError] = [:],
        data: (inout SecretBuilder) -> Void
    ) throws(KeyError) -> [TLV] {
        if needsDummyCommands { _ = try? channel.connection.transmit(Secret([0, 0, 0, 0])) }
        do {
            return try TLV.list(channel.send([instruction.rawValue] + parameters, .build(data)))
        } catch {
            guard case .refused(let status) = error else { throw error }
            throw errors[status] ?? Self.commonErrors[status] ?? error
        }
    }

    /// The secret at a length that a key accepts. Hashing a long secret or padding a short one leaves its HMAC the same.
    private static func storableSecret(of generator: Generator) throws(KeyError) -> Secret {
        var secret = generator.secret
        if secret.count > secretLengths.upperBound {
            secret = try withKeyError { () throws(OTPError) in
                try OpenSSL.digest(generator.algorithm, of: generator.secret)
            }
        }
        return Secret.build {
            $0.append(secret)
            $0.append([UInt8](repeating: 0, count: max(0, secretLengths.lowerBound - secret.count)))
        }
    }

    private func hmac(_ algorithm: Algorithm, _ key: Secret, _ message: [UInt8]) throws(KeyError) -> Secret {
        try withKeyError { () throws(OTPError) in try OpenSSL.hmac(algorithm, key: key, message: message) }
    }

    private static func algorithm(_ typeByte: UInt8) -> Algorithm? {
        let index = Int(typeByte & 0xF) - 1
        return algorithms.indices.contains(index) ? algorithms[index] : nil
    }

    private static func number(of algorithm: Algorithm) -> UInt8 {
        UInt8((algorithms.firstIndex(of: algorithm) ?? 0) + 1)
    }
}

/// Runs a call to OpenSSL, which fails only if this system has disabled the algorithm.
func withKeyError(_ work: () throws(OTPError) -> Secret) throws(KeyError) -> Secret {
    do { return try work() } catch { throw .unsupported("that algorithm on this system") }
}
