import FobText
import FoundationEssentials

/// The result of a registration, to be sent to the site's server.
///
/// It is coded as the JSON that `PublicKeyCredential.toJSON()` gives in a browser. That includes any PRF outputs, so
/// remove them from ``extensionResults`` first if the server must not learn them.
public struct RegistrationCredential: Hashable, Sendable {
    /// The new credential's ID.
    public var id: Data
    /// The JSON that binds the registration to the challenge and the origin.
    public var clientDataJSON: Data
    /// The authenticator data and the attestation statement, in CBOR.
    public var attestationObject: Data
    /// The authenticator data, which is also within ``attestationObject``.
    public var authenticatorData: Data
    /// The credential's signature algorithm.
    public var algorithm: COSEAlgorithm
    /// The public key as a DER SubjectPublicKeyInfo, or `nil` if the client does not know the algorithm.
    public var publicKey: Data?
    /// How the authenticator can be reached, such as `usb` or `internal`.
    public var transports: [String] = []
    /// How the authenticator is attached.
    public var authenticatorAttachment: AuthenticatorAttachment?
    /// The results of the extensions that the site asked for.
    public var extensionResults = ExtensionResults()

    /// Creates a credential, as a test's stand-in for a client would.
    public init(
        id: Data, clientDataJSON: Data, attestationObject: Data, authenticatorData: Data,
        algorithm: COSEAlgorithm
    ) {
        self.id = id
        self.clientDataJSON = clientDataJSON
        self.attestationObject = attestationObject
        self.authenticatorData = authenticatorData
        self.algorithm = algorithm
    }
}

extension RegistrationCredential: Codable {
    /// Decodes WebAuthn's JSON.
    public init(from decoder: any Decoder) throws {
        self = try CodableJSON.decode(from: decoder) { try Self($0) }
    }

    /// Encodes WebAuthn's JSON.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension RegistrationCredential {
    private init(_ reader: OptionReader) throws {
        let response = try reader.required("response")
        guard let algorithmNumber = try Int(exactly: response.required("publicKeyAlgorithm").number()) else {
            throw WebAuthnError(
                .invalidOptions, message: "response.publicKeyAlgorithm must be a whole number.")
        }
        id = try reader.required("rawId").data()
        clientDataJSON = try response.required("clientDataJSON").data(size: 0...OptionReader.sizeLimit)
        attestationObject = try response.required("attestationObject").data()
        authenticatorData = try response.required("authenticatorData").data()
        algorithm = COSEAlgorithm(rawValue: algorithmNumber)
        publicKey = try response["publicKey"]?.data()
        transports = try response["transports"]?.hints ?? []
        authenticatorAttachment = try reader["authenticatorAttachment"]?.word()
        extensionResults = try ExtensionResults(reader["clientExtensionResults"])
    }

    package var json: JSON {
        let response = JSON.object([]).adding([
            "clientDataJSON": clientDataJSON.base64URL,
            "attestationObject": attestationObject.base64URL,
            "authenticatorData": authenticatorData.base64URL,
            "transports": transports,
            "publicKeyAlgorithm": algorithm.rawValue,
            "publicKey": publicKey?.base64URL,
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
