import FobCrypto
import FobOTP
import FobText

/// What an authenticator makes at creation.
struct Attestation {
    let data: AuthenticatorData
    /// Its format, and its CBOR as the authenticator wrote it.
    var statement: (format: String, encoded: [UInt8])?
    let transports: [String]
    let isDiscoverable: Bool
    let hasPRF: Bool
    var prfOutputs: [Secret] = []

    /// The credential's `toJSON()`.
    func json(for options: CreationOptions, clientData: [UInt8], place: VaultCeremony.AuthenticatorKind)
        throws -> JSON
    {
        guard let (id, publicKey) = data.credential, let algorithm = publicKey.algorithm,
            options.algorithms.contains(algorithm)
        else {
            throw Failure(
                "The security key made a credential of another kind than was asked for. Try another key.")
        }
        let (format, encoded) = (options.wantsAttestation ? statement : nil) ?? ("none", CBOR.map([]).encoded)
        let object =
            [0xA3] + [CBOR.text("fmt"), .text(format), "attStmt"].flatMap(\.encoded) + encoded
            + [CBOR.text("authData"), .bytes(data.bytes)].flatMap(\.encoded)
        let response: JSON = [
            "clientDataJSON": clientData.base64URL, "attestationObject": object.base64URL,
            "authenticatorData": data.bytes.base64URL,
            "transports": transports.sorted(), "publicKeyAlgorithm": algorithm,
        ]
        let results = JSON.object([]).adding([
            "credProps": options.wantsProperties ? ["rk": isDiscoverable] as JSON : nil,
            "prf": options.prf.map { _ in (["enabled": hasPRF] as JSON).merging(prfOutputs.prfJSON) },
        ])
        return credential(
            id, at: place, response: response.adding(["publicKey": publicKey.der?.base64URL]),
            results: results)
    }
}

/// What an authenticator makes at a sign-in.
struct Assertion {
    let credentialID: [UInt8]
    let data: AuthenticatorData
    let signature: [UInt8]
    /// Empty if the authenticator gives none.
    let userHandle: [UInt8]
    let prfOutputs: [Secret]

    /// The credential's `toJSON()`.
    func json(for options: RequestOptions, clientData: [UInt8], place: VaultCeremony.AuthenticatorKind) throws
        -> JSON
    {
        let response: JSON = [
            "clientDataJSON": clientData.base64URL, "authenticatorData": data.bytes.base64URL,
            "signature": signature.base64URL,
        ]
        return credential(
            credentialID, at: place,
            response: response.adding(["userHandle": userHandle.isEmpty ? nil : userHandle.base64URL]),
            results: JSON.object([]).adding([
                "prf": options.prf.map { _ in prfOutputs.prfJSON },
                "appid": try options.appID.map(data.isForRelyingParty),
            ]))
    }
}

private func credential(
    _ id: [UInt8], at place: VaultCeremony.AuthenticatorKind, response: JSON, results: JSON
) -> JSON {
    [
        "id": id.base64URL, "rawId": id.base64URL, "type": "public-key",
        "authenticatorAttachment": place.rawValue, "response": response,
        "clientExtensionResults": results,
    ]
}

extension [Secret] {
    fileprivate var prfJSON: JSON {
        let outputs = zip(["first", "second"], self).map {
            JSON.Member($0, .string($1.revealBytes().base64URL))
        }
        return JSON.object([]).adding(["results": isEmpty ? nil : JSON.object(outputs)])
    }
}

extension [UInt8] {
    fileprivate var base64URL: String { Base64.encodeForURL(self) }
}
