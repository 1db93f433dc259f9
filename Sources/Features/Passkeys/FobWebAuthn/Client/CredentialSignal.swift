import FoundationEssentials

/// What a site reports about its credentials, through one of `PublicKeyCredential`'s signal methods.
package struct CredentialSignal: Sendable {
    package enum Report: Sendable {
        case unknownCredential(id: Data)
        /// Every credential that the site accepts for one account.
        case acceptedCredentials(userHandle: Data, ids: [Data])
        case userDetails(UserEntity)
    }

    package let relyingPartyID: String
    package let report: Report

    /// A signal needs no consent, so the origin must own the RP ID. Being a related origin is not enough.
    package init(method: String, _ options: OptionReader, origin: String) throws {
        switch method {
        case "signalUnknownCredential":
            report = try .unknownCredential(id: options.required("credentialId").data())
        case "signalAllAcceptedCredentials":
            report = try .acceptedCredentials(
                userHandle: options.required("userId").data(),
                ids: options.required("allAcceptedCredentialIds").list().map { try $0.data() })
        case "signalCurrentUserDetails":
            report = try .userDetails(
                UserEntity(
                    id: options.required("userId").data(), name: options.required("name").text(),
                    displayName: options.required("displayName").text()))
        default:
            throw WebAuthnError(.notSupported, message: "There is no such signal.")
        }
        relyingPartyID = try WebOrigin(origin).relyingPartyID(claimed: options.required("rpId").text()) { _ in
            nil
        }
    }
}
