import FobAccounts
import FobCrypto
import FobLinux
import FobOTP
import FobPrompts
import FobText

/// Makes and uses passkeys on a security key, once the user has consented.
struct SecurityKeyCeremony {
    private let ceremony: VaultCeremony
    private let guide: SecurityKeyInteraction
    private let rpID: String

    init(_ ceremony: VaultCeremony, rpID: String, purpose: String? = nil) {
        self.init(
            ceremony: ceremony, guide: SecurityKeyInteraction(ceremony, purpose: purpose ?? "For \(rpID)"),
            rpID: rpID)
    }

    private init(ceremony: VaultCeremony, guide: SecurityKeyInteraction, rpID: String) {
        self.ceremony = ceremony
        self.guide = guide
        self.rpID = rpID
    }

    func create(_ options: CreationOptions, hash: [UInt8]) throws -> Attestation {
        try guide.withKey { key in
            guard options.discoverability != .required || key.has("rk") else {
                throw WebAuthnError.constraint(
                    "The site wants a discoverable passkey, which this key cannot hold.")
            }
            if options.verification == .required { try guide.ensureVerification(of: key) }
            let salts = key.has("hmac-secret") && key.canVerify ? options.prf?.salts ?? [] : []
            return try guide.verifying(key, if: options.verification != .discouraged || !salts.isEmpty) {
                proof in
                var attestation = try make(options, hash: hash, on: key, proof: proof)
                try check(attestation.data, options.verification)
                // Keys give PRF outputs only at a sign-in. The passkey exists by now, so it is returned even without them.
                if attestation.hasPRF, !salts.isEmpty, let id = attestation.data.credential?.id {
                    attestation.prfOutputs =
                        (try? guide.touching(key, again: true) {
                            try key.assertions(
                                rpID: rpID, hash: Secret.random(byteCount: 32).revealBytes(), allowed: [id],
                                salts: salts, proof: proof)
                        })?.first?.assertion.prfOutputs ?? []
                }
                return attestation
            }
        }
    }

    func get(_ options: RequestOptions, hash: [UInt8]) throws -> Assertion {
        let answers = try guide.withKey { key in
            guard let appID = options.appID, let allowed = options.allowed,
                try key.has(anyOf: allowed, rpID: appID), try !key.has(anyOf: allowed, rpID: rpID)
            else { return try assertions(options, hash: hash, from: key) }
            // A registration from before WebAuthn is stored under the site's AppID, in the place of an RP ID.
            return try SecurityKeyCeremony(ceremony: ceremony, guide: guide, rpID: appID).assertions(
                options, hash: hash, from: key)
        }
        return try choose(
            among: answers.filter { options.allowed?.contains($0.assertion.credentialID) != false })
    }

    private func assertions(_ options: RequestOptions, hash: [UInt8], from key: FidoDevice) throws
        -> [(name: String, assertion: Assertion)]
    {
        let prf = key.has("hmac-secret") && options.prf?.isEmpty == false ? options.prf : nil
        let verification = prf == nil ? options.verification : .required
        if verification == .required { try guide.ensureVerification(of: key) }
        // Without verification a key withholds the names of its accounts.
        return try guide.verifying(key, if: verification != .discouraged || options.allowed == nil) {
            proof in
            let allowed = try options.allowed.map {
                try narrow($0, toOne: prf?.saltsByCredential.isEmpty == false, on: key, proof: proof)
            }
            guard allowed != [] else { throw FidoError.noCredentials }
            let answers = try guide.touching(key) {
                try key.assertions(
                    rpID: rpID, hash: hash, allowed: allowed ?? [],
                    salts: prf?.salts(for: allowed?.first ?? []) ?? [], proof: proof)
            }
            for answer in answers { try check(answer.assertion.data, verification) }
            return answers
        }
    }

    private func make(
        _ options: CreationOptions, hash: [UInt8], on key: FidoDevice, proof: FidoDevice.UserVerification
    )
        throws -> Attestation
    {
        let excluded = try narrow(options.excluded, toOne: false, on: key, proof: proof)
        var isDiscoverable = options.discoverability != .discouraged && key.has("rk")
        var algorithms = options.algorithms.filter(key.mayKnow)[...]
        return try guide.touching(key) {
            while let algorithm = algorithms.first {
                let result = Result {
                    try key.makeCredential(
                        options, rpID: rpID, hash: hash, algorithm: algorithm, excluded: excluded,
                        isDiscoverable: isDiscoverable, proof: proof)
                }
                switch result {
                case .failure(FidoError.unsupportedAlgorithm): algorithms.removeFirst()
                case .failure(FidoError.storeFull)
                where isDiscoverable && options.discoverability == .preferred: isDiscoverable = false
                case .failure(FidoError.excluded): throw WebAuthnError.alreadyRegistered
                default: return try result.get()
                }
            }
            throw WebAuthnError.notSupported("The key has none of the algorithms that the site accepts.")
        }
    }

    /// A list that the key can take at once. A longer one is tried silently, in parts, and only the hit is kept.
    private func narrow(_ ids: [[UInt8]], toOne: Bool, on key: FidoDevice, proof: FidoDevice.UserVerification)
        throws
        -> [[UInt8]]
    {
        let ids = ids.filter { (1...key.idLimit).contains($0.count) }
        guard ids.count > (toOne ? 1 : key.listLimit) else { return ids }
        for start in stride(from: 0, to: ids.count, by: key.listLimit) {
            try ceremony.cancellation.throwIfCancelled()
            if let hit = try key.probe(
                rpID: rpID, for: Array(ids[start...].prefix(key.listLimit)), proof: proof)
            {
                return [hit]
            }
        }
        return []
    }

    private func check(_ data: AuthenticatorData, _ verification: Requirement) throws {
        guard try data.isForRelyingParty(rpID),
            data.flags.contains(verification == .required ? [.userPresent, .userVerified] : .userPresent)
        else {
            throw Failure("The key did not confirm that you were there, or that it was you. Try another key.")
        }
    }

    private func choose(among answers: [(name: String, assertion: Assertion)]) throws -> Assertion {
        let named = answers.filter {
            ceremony.account?.matches(.init(ids: [], issuer: rpID, name: $0.name, tags: [])) != false
        }
        guard !named.isEmpty else {
            throw Failure("The key has no such passkey for \(rpID).", code: .noSingleMatch)
        }
        let names = named.map { RelyingParty.shortened($0.name) }
        guard named.count > 1, let user = ceremony.user else {
            return named[
                try ceremony.session.choose("passkey", among: names, advice: "Name one with --account:")
            ].assertion
        }
        guard let place = try user.choose("Sign In to \(rpID) As", from: names) else {
            throw CancellationError()
        }
        return named[place].assertion
    }
}
