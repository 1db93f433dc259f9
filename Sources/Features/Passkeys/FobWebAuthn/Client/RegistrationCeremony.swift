import FobCrypto
import FobLinux
import FobText
import FoundationEssentials

/// The client's part of one registration: the request for the authenticator, and the credential made of its answer.
struct RegistrationCeremony {
    let request: RegistrationRequest
    private let clientData: [UInt8]
    private let wantsCredentialProperties: Bool

    /// This blocks while it looks up related origins, if the relying party's ID is not the origin's own.
    init(_ options: PublicKeyCredentialCreationOptions, from caller: Caller, until cancellation: Cancellation)
        throws
    {
        let origin = try WebOrigin(caller.origin)
        clientData = origin.clientData(
            type: "webauthn.create", challenge: Array(options.challenge), topOrigin: caller.topOrigin)
        wantsCredentialProperties = options.wantsCredentialProperties

        let rpID = try origin.relyingPartyID(claimed: options.relyingParty.id) {
            caller.fetchRelatedOrigins($0, cancellation)
        }
        var request = try RegistrationRequest(
            relyingPartyID: rpID,
            clientDataHash: Data(sha256(clientData)), user: options.user)
        if let appID = options.otherExtensions.excludedAppID { try origin.check(appID: appID) }
        if options.relyingParty.id != rpID { request.claimedID = options.relyingParty.id }
        request.origin = origin.text
        request.topOrigin = caller.topOrigin
        if !options.algorithms.isEmpty { request.algorithms = options.algorithms }
        request.excludedCredentialIDs = options.excludeCredentials.publicKeyIDs
        request.attachment = options.authenticatorAttachment
        request.residentKey = options.residentKey
        request.userVerification = options.userVerification
        request.hints = options.hints
        request.wantsAttestation = options.attestation != .none
        request.prf = try options.prf.map(PRFSalts.init(hashing:))
        request.extensions = options.otherExtensions
        request.timeout = ceremonyTimeout(requested: options.timeout)
        self.request = request
    }

    func credential(from attestation: Attestation) throws -> RegistrationCredential {
        let data = try AuthenticatorData(
            checking: attestation.authenticatorData, isForOneOf: [request.relyingPartyID, request.signedID],
            verification: request.userVerification)
        guard let (id, publicKey) = data.credential,
            let algorithm = publicKey.algorithm.map(COSEAlgorithm.init),
            request.algorithms.contains(algorithm)
        else {
            throw Failure("The authenticator did not make the kind of credential that the site asked for.")
        }

        var credential = RegistrationCredential(
            id: Data(id), clientDataJSON: Data(clientData),
            attestationObject: attestationObject(of: attestation),
            authenticatorData: attestation.authenticatorData, algorithm: algorithm)
        credential.publicKey = publicKey.der.map { Data($0) }
        credential.transports = attestation.transports.sorted()
        credential.authenticatorAttachment = attestation.attachment
        credential.extensionResults = try extensionResults(of: attestation, data: data)
        return credential
    }

    private func extensionResults(of attestation: Attestation, data: AuthenticatorData) throws
        -> ExtensionResults
    {
        let asked = request.extensions
        let appliedLevel = data.extensions?["credProtect"]?.asNumber ?? 0
        let lacksProtection = asked.requiredProtection.map { appliedLevel < $0.rawValue } ?? false
        let lacksLargeBlob = asked.largeBlob == .required && !attestation.supportsLargeBlob
        guard !lacksProtection, !lacksLargeBlob else {
            throw Failure("The authenticator lacks an extension that the site requires.")
        }

        var results = ExtensionResults()
        if wantsCredentialProperties { results.isDiscoverable = attestation.isDiscoverable }
        if request.prf != nil {
            results.prf = .init(isEnabled: attestation.supportsPRF, outputs: attestation.prfOutputs)
        }
        if asked.excludedAppID != nil { results.checkedExcludedAppID = true }
        if asked.wantsHMACSecret { results.hasHMACSecret = attestation.supportsPRF }
        if asked.credentialBlob != nil {
            results.hasStoredCredentialBlob = data.extensions?["credBlob"] == .bool(true)
        }
        if asked.largeBlob != nil { results.largeBlob = .init(isSupported: attestation.supportsLargeBlob) }
        return results
    }

    /// The map is assembled from encoded parts, so that the statement stays exactly as the authenticator wrote it.
    private func attestationObject(of attestation: Attestation) -> Data {
        let noStatement = Attestation.Statement(format: "none", cbor: Data(CBOR.map([]).encoded))
        let statement = request.wantsAttestation ? attestation.statement ?? noStatement : noStatement
        let mapOfThreePairs: UInt8 = 0xA3
        var object = Data([mapOfThreePairs])
        object += CBOR.text("fmt").encoded + CBOR.text(statement.format).encoded
        object += CBOR.text("attStmt").encoded + Array(statement.cbor)
        object += CBOR.text("authData").encoded + CBOR.bytes(Array(attestation.authenticatorData)).encoded
        return object
    }
}
