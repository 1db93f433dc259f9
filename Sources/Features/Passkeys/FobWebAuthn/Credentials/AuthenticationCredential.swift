import FobText
import FoundationEssentials

/// The result of a sign-in, to be sent to the site's server.
///
/// It is coded as the JSON that `PublicKeyCredential.toJSON()` gives in a browser. That includes any PRF outputs, so
/// remove them from ``extensionResults`` first if the server must not learn them.
public struct AuthenticationCredential: Hashable, Sendable {
    /// The ID of the credential that signed.
    public var id: Data
    /// The JSON that binds the sign-in to the challenge and the origin.
    public var clientDataJSON: Data
    /// The hash of the relying party's ID, the flags and the signature counter.
    public var authenticatorData: Data
    /// The signature of ``authenticatorData`` followed by the SHA-256 hash of ``clientDataJSON``.
    public var signature: Data
    /// The account's user handle, if the credential is discoverable.
    public var userHandle: Data?
    /// How the authenticator is attached.
    public var authenticatorAttachment: AuthenticatorAttachment?
    /// The results of the extensions that the site asked for.
    public var extensionResults = ExtensionResults()

    /// Creates a credential, as a test's stand-in for a client would.
    public init(id: Data, clientDataJSON: Data, authenticatorData: Data, signature: Data) {
        self.id = id
        self.clientDataJSON = clientDataJSON
        self.authenticatorData = authenticatorData
        self.signature = signature
    }
}

extension AuthenticationCredential: Codable {
    /// Decodes WebAuthn's JSON.
    public init(from decoder: any Decoder) throws {
        self = try CodableJSON.decode(from: decoder) { try Self($0) }
    }

    /// Encodes WebAuthn's JSON.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension AuthenticationCredential {
    private init(_ reader: OptionReader) throws {
        let response = try reader.required("response")
        id = try reader.required("rawId").data()
        clientDataJSON = try response.required("clientDataJSON").data(size: 0...OptionReader.sizeLimit)
        authenticatorData = try response.required("authenticatorData").data()
        signature = try response.required("signature").data()
        userHandle = try response["userHandle"]?.data()
        authenticatorAttachment = try reader["authenticatorAttachment"]?.word()
        extensionResults = try ExtensionResults(reader["clientExtensionResults"])
    }

    package var json: JSON {
        let response = JSON.object([]).adding([
            "clientDataJSON": clientDataJSON.base64URL,
            "authenticatorData": authenticatorData.base64URL,
            "signature": signature.base64URL,
            "userHandle": userHandle?.base64URL,
        ])
        return JSON.object([]).adding([
            "id": id.base64URL,
            "rawId": id.base64URL,
            "type": publicKeyType,
            "authenticatorAttachment": authenticatorAttachment?.rawValue,
            "response": response,
            "clientExtensionResults": extensionResults.json,
        ])
    }
}
