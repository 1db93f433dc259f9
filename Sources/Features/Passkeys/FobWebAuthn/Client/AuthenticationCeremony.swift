import FobCrypto
import FobLinux
import FobOTP
import FobText
import FoundationEssentials

/// The client's part of one sign-in: the request for the authenticator, and the credential made of its answer.
struct AuthenticationCeremony {
    let request: AuthenticationRequest
    private let clientData: [UInt8]

    /// This blocks while it looks up related origins, if the relying party's ID is not the origin's own.
    init(_ options: PublicKeyCredentialRequestOptions, from caller: Caller, until cancellation: Cancellation)
        throws
    {
        let origin = try WebOrigin(caller.origin)
        clientData = origin.clientData(
            type: "webauthn.get", challenge: Array(options.challenge), topOrigin: caller.topOrigin)

        let rpID = try origin.relyingPartyID(claimed: options.relyingPartyID) {
            caller.fetchRelatedOrigins($0, cancellation)
        }
        var request = try AuthenticationRequest(
            relyingPartyID: rpID,
            clientDataHash: Data(sha256(clientData)))
        if let appID = options.appID { try origin.check(appID: appID) }
        if options.relyingPartyID != rpID { request.claimedID = options.relyingPartyID }
        request.origin = origin.text
        request.topOrigin = caller.topOrigin
        request.allowedCredentialIDs =
            options.allowCredentials.isEmpty ? nil : options.allowCredentials.publicKeyIDs
        request.transports = options.allowCredentials.transports
        request.userVerification = options.userVerification
        request.hints = options.hints
        request.prf = try options.prf.map(PRFSalts.init(hashing:))
        request.appID = options.appID
        request.extensions = options.otherExtensions
        request.timeout = ceremonyTimeout(requested: options.timeout)
        self.request = request
    }

    func credential(from assertion: Assertion) throws -> AuthenticationCredential {
        let data = try AuthenticatorData(
            checking: assertion.authenticatorData,
            isForOneOf: [request.relyingPartyID, request.signedID, request.appID].compactMap(\.self),
            verification: request.userVerification)
        let isAllowed = request.allowedCredentialIDs?.contains(assertion.credentialID) ?? true
        guard isAllowed else {
            throw Failure("The authenticator used a credential that the site does not accept.")
        }

        var credential = AuthenticationCredential(
            id: assertion.credentialID, clientDataJSON: Data(clientData),
            authenticatorData: assertion.authenticatorData, signature: assertion.signature)
        if let userHandle = assertion.userHandle, !userHandle.isEmpty { credential.userHandle = userHandle }
        credential.authenticatorAttachment = assertion.attachment
        if request.prf != nil { credential.extensionResults.prf = .init(outputs: assertion.prfOutputs) }
        credential.extensionResults.usedAppID = try request.appID.map(data.isForRelyingParty)
        if request.extensions.readsCredentialBlob {
            credential.extensionResults.credentialBlob = data.extensions?["credBlob"]?.asBytes.map {
                Secret($0)
            }
        }
        if request.extensions.readsLargeBlob {
            credential.extensionResults.largeBlob = .init(blob: assertion.largeBlob)
        } else if request.extensions.largeBlobToWrite != nil {
            credential.extensionResults.largeBlob = .init(isWritten: assertion.hasWrittenLargeBlob)
        }
        return credential
    }
}
