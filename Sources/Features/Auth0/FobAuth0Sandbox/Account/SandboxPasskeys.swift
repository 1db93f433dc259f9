import FobCrypto
import FobText

/// The sandbox as a WebAuthn relying party. It asks for no attestation.
enum SandboxPasskeys {
    private static let relyingPartyID = "localhost"
    private static let userHandle = Base64.encodeForURL(Array(Sandbox.user.id.utf8))

    /// The sandbox has one database connection and its user has one identity, so a request may name only those.
    static func checkIdentity(in body: JSON) throws(APIError) {
        let allowedValues = [
            (field: "connection", value: "Username-Password-Authentication"),
            (field: "identity_user_id", value: Sandbox.user.id),
        ]
        for (field, value) in allowedValues where body.has(field) && body[field].string != value {
            throw APIError(invalidField: field)
        }
    }

    static func creationOptions(challenge: String) -> JSON {
        let algorithms: [SigningKey.Algorithm] = [.ed25519, .es256, .rs256]
        return [
            "challenge": challenge,
            "timeout": 60_000,
            "rp": ["id": relyingPartyID, "name": "Fob Sandbox"] as JSON,
            "user": ["id": userHandle, "name": Sandbox.user.email, "displayName": "Sandbox"] as JSON,
            "pubKeyCredParams": algorithms.map { ["type": "public-key", "alg": $0.rawValue] as JSON },
            "authenticatorSelection": ["residentKey": "required", "userVerification": "preferred"] as JSON,
        ]
    }

    /// Verifies a new credential, and returns the fields that the API lists for it.
    static func register(_ credential: JSON, challenge: String) throws(APIError) -> [String: JSON] {
        let response = credential["response"]
        try response.allowOnly(["clientDataJSON", "attestationObject", "transports"])
        let rejection = APIError(400, number: 1, "The passkey failed verification")

        guard let clientDataBytes = Base64.decodeFromURL(response["clientDataJSON"].string),
            let clientData = try? JSON(parsing: clientDataBytes),
            let attestation = Base64.decodeFromURL(response["attestationObject"].string),
            let data = try? AuthenticatorData(CBOR(attestation)["authData"]?.asBytes ?? []),
            let (credentialID, key) = data.credential
        else { throw rejection }

        let isRegistration = clientData["type"].string == "webauthn.create"
        let answersChallenge = clientData["challenge"].string == challenge
        let isFromOurOrigin = StrictURL(clientData["origin"].string)?.host == relyingPartyID
        let isForUs = (try? data.isForRelyingParty(relyingPartyID)) ?? false
        let hasMatchingID = Base64.decodeFromURL(credential["rawId"].string) == credentialID
        guard isRegistration, answersChallenge, isFromOurOrigin, isForUs, hasMatchingID,
            data.flags.contains(.userPresent), key.isUsable
        else { throw rejection }

        return [
            "key_id": .string(Base64.encodeForURL(credentialID)),
            "public_key": .string(Base64.encode(key.cose.encoded)),
            "user_handle": .string(userHandle),
            "identity_user_id": .string(Sandbox.user.id),
            "relying_party_id": .string(relyingPartyID),
            "credential_backed_up": .bool(data.flags.contains(.backedUp)),
            "credential_device_type": .string(
                data.flags.contains(.backupEligible) ? "multi_device" : "single_device"),
        ]
    }
}
