import FobCrypto
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault

/// Makes and uses the vault's passkeys, once the user has consented.
struct VaultAuthenticator {
    let ceremony: VaultCeremony
    let rpID: String

    /// Tells a site that the passkey is Fob's.
    private static let aaguid: [UInt8] = [
        0xF0, 0xB7, 0x77, 0x77, 0x5C, 0x1E, 0x4B, 0x63, 0x9D, 0x42, 0x8A, 0x61, 0x3E, 0xD9, 0x07, 0xC4,
    ]

    private var session: Session { ceremony.session }

    func create(_ options: CreationOptions, hash: [UInt8]) throws -> Attestation {
        guard
            try !session.unlock().passkeys(of: rpID).contains(where: {
                options.excluded.contains($0.credentialID)
            })
        else {
            throw WebAuthnError.alreadyRegistered
        }
        let salts = options.prf?.salts ?? []
        let isVerified = try verify(salts.isEmpty ? options.verification : .required)
        let key = try SigningKey(
            generating: options.algorithms.compactMap(SigningKey.Algorithm.init).first ?? .es256)
        var passkey = try Passkey(
            credentialID: Secret.random(byteCount: 32).revealBytes(), rpID: rpID,
            userHandle: options.userHandle, userName: options.userName,
            displayName: options.displayName, key: key)
        (passkey.prfSecret, passkey.unverifiedPRFSecret) = (.random(byteCount: 32), .random(byteCount: 32))
        passkey.isDiscoverable = options.discoverability != .discouraged
        let data = try AuthenticatorData(for: passkey, isVerified: isVerified, aaguid: Self.aaguid)
        // Software has no maker to vouch for it, so the key attests to itself.
        let statement: CBOR = [
            "alg": .number(key.algorithm.rawValue), "sig": .bytes(try key.sign(data.bytes + hash)),
        ]
        try ceremony.cancellation.throwIfCancelled()
        for old in try session.unlock().update({ try $0.register(passkey, at: session.store.clock.now) }) {
            session.store.warn(
                "The former passkey of \(old.label) is in the trash. To bring it back: fob restore \(old.id.short)"
            )
        }
        return try Attestation(
            data: data, statement: ("packed", statement.encoded), transports: ["internal"],
            isDiscoverable: passkey.isDiscoverable, hasPRF: true,
            prfOutputs: passkey.prfOutputs(for: salts))
    }

    func sign(with chosen: Passkey, _ options: RequestOptions, hash: [UInt8]) throws -> Assertion {
        let salts = chosen.prfSecret == nil ? [] : options.prf?.salts(for: chosen.credentialID) ?? []
        let isVerified = try verify(salts.isEmpty ? options.verification : .required)
        try ceremony.cancellation.throwIfCancelled()
        guard
            var passkey = try session.hasChangedVault
                ? session.unlock().passkeys(of: rpID).first(where: { $0.id == chosen.id }) : chosen
        else {
            throw Failure("The passkey was removed meanwhile.", code: .noSingleMatch)
        }
        if passkey.counter > 0 {
            passkey.counter = try session.unlock().update(spendsCounter: true) {
                $0.advanceCounter(of: chosen)
            }
        }
        let data = try AuthenticatorData(for: passkey, isVerified: isVerified)
        return try Assertion(
            credentialID: passkey.credentialID, data: data, signature: passkey.key.sign(data.bytes + hash),
            userHandle: passkey.isDiscoverable ? passkey.userHandle : [],
            prfOutputs: passkey.prfOutputs(for: salts))
    }

    /// Whether the passphrase was checked for this ceremony. An unlocked agent proves nothing about who is there.
    private func verify(_ demand: Requirement) throws -> Bool {
        guard !session.hasCheckedPassphrase else { return true }
        let isEasy = session.hasPassphraseFile || session.prompter != nil && !ceremony.hasConsent
        guard demand == .required || demand == .preferred && isEasy else { return false }
        session.prompter?.tell(
            "Type the passphrase of your Fob vault, to show \(rpID) that it is you. The site never sees it.")
        _ = try session.authenticate()
        return true
    }
}

extension Passkey {
    package func prfOutputs(for salts: [[UInt8]]) throws -> [Secret] {
        try prfSecret.map { secret in try salts.map { try OpenSSL.hmac(.sha256, key: secret, message: $0) } }
            ?? []
    }
}
