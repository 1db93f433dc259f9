import FobCrypto
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault
import FobWebAuthn
import FoundationEssentials

/// A security key as an unlock method. The method's secret is the key's PRF output, which needs the key's PIN.
extension PasskeyCeremony {
    /// No site can claim this ID, because no domain name has a colon.
    static let unlockRPID = "fob:vault"
    /// Every vault that a key unlocks depends on these bytes and on ``unlockRPID``.
    private static let unlockPRFInputs = PRFInputs(eval: .init(first: Data("fob vault slot".utf8)))
    private static let unlockTimeoutSeconds = 300.0

    package func addSecurityKeyUnlockMethod(named name: String) throws -> UnlockMethod {
        let vault = try session.authenticateForNewKey().vault
        var request = RegistrationRequest(
            relyingPartyID: Self.unlockRPID, clientDataHash: Self.randomHash(),
            user: UserEntity(id: Data(RecordID.random().bytes), name: "vault"))
        request.excludedCredentialIDs = try unlockCredentialIDs()
        request.userVerification = .required
        request.prf = try PRFSalts(hashing: Self.unlockPRFInputs)

        cancellation.cancel(after: Self.unlockTimeoutSeconds)
        let attestation = try withoutBrowserErrors { try unlockKey.makeCredential(request) }
        guard attestation.supportsPRF else {
            throw Failure(
                "This key does not support hmac-secret, which unlocking needs.",
                remedy: KeyUnlockRemedy.useAnotherKey)
        }
        guard let id = try AuthenticatorData(Array(attestation.authenticatorData)).credential?.id,
            let secret = attestation.prfOutputs.first
        else { throw Failure("Adding a key takes a second touch, and Fob did not get one.") }
        return try vault.update {
            $0.addSecurityKey(credentialID: id, secret: secret, name: name, at: session.store.clock.now)
        }
    }

    package func unlockWithSecurityKey() throws {
        let credentialIDs = try unlockCredentialIDs()
        guard !credentialIDs.isEmpty else {
            throw Failure(
                "No security key unlocks this vault.", code: .locked, remedy: PasskeyRemedy.addUnlockKey)
        }
        var request = AuthenticationRequest(
            relyingPartyID: Self.unlockRPID, clientDataHash: Self.randomHash())
        request.allowedCredentialIDs = credentialIDs
        request.userVerification = .required
        request.prf = try PRFSalts(hashing: Self.unlockPRFInputs)

        cancellation.cancel(after: Self.unlockTimeoutSeconds)
        let assertion = try withoutBrowserErrors { try unlockKey.getAssertion(request) }
        guard let secret = assertion.prfOutputs.first,
            let dataKey = try session.store.read(.header).header.dataKey(securityKeySecret: secret)
        else {
            throw Failure(
                "That key does not unlock this vault.", code: .locked, remedy: KeyUnlockRemedy.usePassphrase)
        }
        try session.unlock(bySecurityKey: dataKey)
    }

    /// Sets or changes a key's PIN. If `newPIN` is `nil`, the user is asked for one.
    package func setSecurityKeyPIN(_ newPIN: Secret?) throws {
        let key = SecurityKeyAuthenticator(securityKeyContext, purpose: "This sets the key's PIN.")
        try withoutBrowserErrors { try key.setPIN(newPIN) }
    }

    private var unlockKey: SecurityKeyAuthenticator {
        SecurityKeyAuthenticator(securityKeyContext, purpose: "The key will be used for your Fob vault.")
    }

    /// Only the PRF output is used, so the key's signature may be over anything.
    private static func randomHash() -> Data { Data([UInt8].random(count: 32)) }

    private func unlockCredentialIDs() throws -> [Data] {
        try session.store.read(.header).header.securityKeyCredentialIDs.map { Data($0) }
    }

    /// Rewords the errors that mention a site or have a DOMException's name, because no site is involved.
    private func withoutBrowserErrors<Value>(_ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch let error as WebAuthnError {
            throw error.code == .alreadyRegistered
                ? Failure("That key already unlocks the vault.") : error.cause
        } catch let failure as Failure where failure.code == .noPasskeyOnKey {
            throw Failure(
                "That key does not unlock this vault.", code: .locked,
                remedy: KeyUnlockRemedy.useAnotherKeyOrPassphrase)
        }
    }
}
