import FobCrypto
import FobLinux
import FobOTP
import FobPrompts
import FobText
import FoundationEssentials

/// Creates and uses passkeys on a security key. The caller has already asked the user for consent.
package struct SecurityKeyAuthenticator: BlockingAuthenticator {
    package static let algorithms = FidoDevice.algorithms

    private let context: SecurityKeyContext
    private let interaction: SecurityKeyInteraction
    private let acceptsAccount: (_ name: String) -> Bool

    /// - Parameters:
    ///   - purpose: A sentence that tells the user why the key is needed.
    ///   - acceptsAccount: Narrows the choice when the key has several accounts for the site.
    package init(
        _ context: SecurityKeyContext, purpose: String,
        acceptsAccount: @escaping (String) -> Bool = { _ in true }
    ) {
        self.context = context
        self.acceptsAccount = acceptsAccount
        interaction = SecurityKeyInteraction(context, purpose: purpose)
    }

    /// Sets the key's PIN, or changes it. If `newPIN` is `nil`, the user is asked for one.
    package func setPIN(_ newPIN: Secret?) throws {
        try interaction.withKey { try interaction.setPIN(of: $0, to: newPIN) }
    }

    // MARK: Registration

    package func makeCredential(_ request: RegistrationRequest) throws -> Attestation {
        try interaction.withKey { key in
            try checkAbilities(of: key, for: request)
            try checkNotRegisteredWithU2F(key, for: request)
            // Without a way to verify its user, the key could never sign with such a passkey.
            let protectsFully =
                request.extensions.protection == .verificationRequired && key.supports(.credentialProtection)
            if request.userVerification == .required || protectsFully {
                try interaction.ensureVerification(of: key)
            }
            let canEvaluatePRF = key.supports(.hmacSecret) && key.canVerifyUser
            let salts = canEvaluatePRF ? request.prf?.defaultSalts ?? [] : []
            let wantsVerification = request.userVerification != .discouraged || !salts.isEmpty
            return try interaction.withVerification(on: key, if: wantsVerification) { verification in
                var attestation = try makeCredential(request, on: key, verification: verification)
                let data = try checked(
                    attestation.authenticatorData, rpID: request.signedID, request.userVerification)
                if attestation.supportsPRF, !salts.isEmpty, let id = data.credential?.id {
                    // The passkey exists by now, so it is returned even if the second touch fails.
                    let outputs = try? prfOutputs(
                        for: salts, of: Data(id), rpID: request.signedID, on: key,
                        verification: verification)
                    attestation.prfOutputs = outputs ?? []
                }
                return attestation
            }
        }
    }

    /// A passkey that lacks what the site requires would be refused, and would only fill the key.
    private func checkAbilities(of key: FidoDevice, for request: RegistrationRequest) throws {
        if request.residentKey == .required, !key.supports(.discoverableCredentials) {
            throw WebAuthnError(
                .constraint, message: "The site wants a discoverable passkey, which this key cannot hold.")
        }
        if request.extensions.requiredProtection != nil, !key.supports(.credentialProtection) {
            throw Failure(
                "The site wants a passkey that is protected by the PIN, which this key cannot do.",
                remedy: FidoRemedy.tryAnother)
        }
        let canHoldLargeBlob = key.supports(.largeBlobKey) && request.residentKey != .discouraged
        if request.extensions.largeBlob == .required, !canHoldLargeBlob {
            throw Failure(
                "The site wants to store data with the passkey, which this key cannot do.",
                remedy: FidoRemedy.tryAnother)
        }
    }

    /// An excluded credential from before WebAuthn is stored under the site's AppID.
    private func checkNotRegisteredWithU2F(_ key: FidoDevice, for request: RegistrationRequest) throws {
        guard let appID = request.extensions.excludedAppID,
            let id = try request.excludedCredentialIDs.first(where: {
                try key.hasCredential(among: [$0], rpID: appID)
            })
        else { return }
        // The site learns of the credential only after a touch, as it does for any other excluded one.
        try interaction.withVerification(on: key, if: false) { verification in
            _ = try interaction.waitingForTouch(of: key) {
                try key.assertions(
                    rpID: appID, clientDataHash: Data([UInt8].random(count: 32)), allowedIDs: [id], salts: [],
                    verification: verification)
            }
        }
        throw WebAuthnError.alreadyRegistered
    }

    /// Tries the site's algorithms in order, because libfido2 sends only one in each request.
    private func makeCredential(
        _ request: RegistrationRequest, on key: FidoDevice, verification: FidoDevice.UserVerification
    ) throws -> Attestation {
        let excludedIDs = try narrow(
            request.excludedCredentialIDs, toOne: false, rpID: request.signedID, on: key,
            verification: verification)
        var isDiscoverable = request.residentKey != .discouraged && key.supports(.discoverableCredentials)
        let mustBeDiscoverable = request.residentKey == .required || request.extensions.largeBlob == .required
        var algorithms = request.algorithms.filter(key.maySupport)[...]
        return try interaction.waitingForTouch(of: key) {
            while let algorithm = algorithms.first {
                do {
                    return try key.makeCredential(
                        request, algorithm: algorithm, excludedIDs: excludedIDs,
                        isDiscoverable: isDiscoverable,
                        verification: verification)
                } catch FidoError.unsupportedAlgorithm {
                    algorithms.removeFirst()
                } catch FidoError.storeFull where isDiscoverable && !mustBeDiscoverable {
                    isDiscoverable = false
                } catch FidoError.excluded {
                    throw WebAuthnError.alreadyRegistered
                }
            }
            throw WebAuthnError(
                .notSupported, message: "The key has none of the algorithms that the site accepts.")
        }
    }

    /// A key gives PRF outputs only when it signs, so this has it sign a random hash.
    private func prfOutputs(
        for salts: [Data], of credentialID: Data, rpID: String, on key: FidoDevice,
        verification: FidoDevice.UserVerification
    ) throws -> [Secret] {
        let answers = try interaction.waitingForTouch(of: key, isSecondTouch: true) {
            try key.assertions(
                rpID: rpID, clientDataHash: Data([UInt8].random(count: 32)), allowedIDs: [credentialID],
                salts: salts, verification: verification)
        }
        return answers.first?.assertion.prfOutputs ?? []
    }

    // MARK: Sign-in

    package func getAssertion(_ request: AuthenticationRequest) throws -> Assertion {
        let answers = try interaction.withKey { key in
            try assertions(for: request, rpID: storedID(for: request, on: key), from: key)
        }
        let allowed = answers.filter {
            request.allowedCredentialIDs?.contains($0.assertion.credentialID) ?? true
        }
        return try chooseAccount(among: allowed, rpID: request.relyingPartyID)
    }

    /// A registration from before WebAuthn is stored under the site's AppID instead of its RP ID.
    private func storedID(for request: AuthenticationRequest, on key: FidoDevice) throws -> String {
        guard let appID = request.appID, let allowedIDs = request.allowedCredentialIDs,
            try key.hasCredential(among: allowedIDs, rpID: appID),
            try !key.hasCredential(among: allowedIDs, rpID: request.signedID)
        else { return request.signedID }
        return appID
    }

    private func assertions(for request: AuthenticationRequest, rpID: String, from key: FidoDevice) throws
        -> [NamedAssertion]
    {
        let prf = key.supports(.hmacSecret) ? request.prf ?? PRFSalts() : PRFSalts()
        let requirement = prf.isEmpty ? request.userVerification : .required
        if requirement == .required { try interaction.ensureVerification(of: key) }
        // A key withholds the names of its accounts unless the user is verified.
        let needsAccountNames = request.allowedCredentialIDs == nil
        // A key that has a PIN wants it for writing a large blob.
        let writesLargeBlob = request.extensions.largeBlobToWrite != nil && key.supports(.largeBlobKey)
        let wantsVerification = requirement != .discouraged || needsAccountNames || writesLargeBlob
        return try interaction.withVerification(on: key, if: wantsVerification) { verification in
            // Salts that depend on the credential can be sent only once the credential is known.
            let allowedIDs = try request.allowedCredentialIDs.map {
                try narrow(
                    $0, toOne: !prf.saltsByCredential.isEmpty, rpID: rpID, on: key, verification: verification
                )
            }
            // The key would take an empty list to mean any discoverable credential.
            if let allowedIDs, allowedIDs.isEmpty { throw FidoError.noCredentials }
            let salts = allowedIDs?.first.map(prf.salts) ?? prf.defaultSalts
            let answers = try interaction.waitingForTouch(of: key) {
                try key.assertions(
                    rpID: rpID, clientDataHash: request.clientDataHash, allowedIDs: allowedIDs ?? [],
                    salts: salts, verification: verification, extensions: request.extensions)
            }
            return try answers.map { answer in
                _ = try checked(answer.assertion.authenticatorData, rpID: rpID, requirement)
                guard !answer.largeBlobKey.isEmpty else { return answer }
                var answer = answer
                if let blob = request.extensions.largeBlobToWrite {
                    answer.assertion.hasWrittenLargeBlob = key.writeLargeBlob(
                        blob, encryptedWith: answer.largeBlobKey, verification: verification)
                } else {
                    answer.assertion.largeBlob = key.largeBlob(encryptedWith: answer.largeBlobKey)
                }
                return answer
            }
        }
    }

    private func chooseAccount(among answers: [NamedAssertion], rpID: String) throws -> Assertion {
        let candidates = answers.filter { acceptsAccount($0.accountName) }
        guard let first = candidates.first else {
            throw Failure("The key has no such passkey for \(rpID).", code: .noSingleMatch)
        }
        guard candidates.count > 1 else { return first.assertion }
        let names = candidates.map { shortenedAccountName($0.accountName) }
        guard let prompter = context.prompter else {
            throw Failure(
                plural(names.count, one: "1 passkey matches.", other: "\(names.count) passkeys match."),
                code: .noSingleMatch, remedy: SecurityKeyRemedy.chooseAccount,
                details: names.map { Message($0) })
        }
        guard let index = try prompter.choose("Sign In to \(rpID) As", from: names) else {
            throw CancellationError()
        }
        return candidates[index].assertion
    }

    // MARK: Both ceremonies

    /// Shortens a list of credential IDs to what the key takes at once.
    ///
    /// A list that is too long is probed in batches without a touch, and only the first ID that the key has remains.
    private func narrow(
        _ ids: [Data], toOne: Bool, rpID: String, on key: FidoDevice,
        verification: FidoDevice.UserVerification
    ) throws -> [Data] {
        let ids = ids.filter { (1...key.maxCredentialIDLength).contains($0.count) }
        guard ids.count > (toOne ? 1 : key.maxCredentialCount) else { return ids }
        for start in stride(from: 0, to: ids.count, by: key.maxCredentialCount) {
            try context.cancellation.throwIfCancelled()
            let batch = Array(ids[start...].prefix(key.maxCredentialCount))
            if let match = try key.probe(rpID: rpID, for: batch, verification: verification) {
                return [match]
            }
        }
        return []
    }

    private func checked(_ bytes: Data, rpID: String, _ requirement: RequirementLevel) throws
        -> AuthenticatorData
    {
        let data = try AuthenticatorData(Array(bytes))
        guard try data.isForRelyingParty(rpID), data.confirmsUser(requirement) else {
            throw Failure(
                "The key did not confirm that you were there, or that it was you.",
                remedy: CommonRemedy.tryAnotherKey)
        }
        return data
    }
}
