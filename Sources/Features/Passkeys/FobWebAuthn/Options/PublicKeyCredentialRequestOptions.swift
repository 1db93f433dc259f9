import FobText
import FoundationEssentials

/// What a site asks for when the user signs in: the `publicKey` options of `navigator.credentials.get`.
///
/// It is coded as WebAuthn's JSON, with binary values in base64url, whatever the coder's data strategy. Decoding takes
/// the options alone or under `publicKey`, and drops the members that this client does not know.
public struct PublicKeyCredentialRequestOptions: Hashable, Sendable {
    /// Random bytes from the site's server, which prove that the answer is fresh.
    public var challenge: Data
    /// The domain that the credential belongs to, or `nil` for the origin's host.
    public var relyingPartyID: String?
    /// The credentials that the site accepts. An empty list asks for any discoverable credential.
    public var allowCredentials: [PublicKeyCredentialDescriptor]
    /// How long the user has. The client clamps it to between 10 seconds and 10 minutes. The default is 5 minutes.
    public var timeout: Duration?
    /// Whether the authenticator should verify the user, for example by a PIN.
    public var userVerification = RequirementLevel.preferred
    /// The kinds of authenticator that the site expects, such as `security-key`, the most likely first.
    public var hints: [String] = []
    /// The inputs of the PRF extension, or `nil` if the site does not use it.
    public var prf: PRFInputs?
    /// The URL under which the site registered security keys with U2F. It is text because its exact bytes are hashed.
    public var appID: String?
    var otherExtensions = AuthenticationExtensions()

    /// Creates options that have WebAuthn's defaults for the other properties.
    public init(
        challenge: Data, relyingPartyID: String? = nil, allowCredentials: [PublicKeyCredentialDescriptor] = []
    ) {
        self.challenge = challenge
        self.relyingPartyID = relyingPartyID
        self.allowCredentials = allowCredentials
    }
}

extension PublicKeyCredentialRequestOptions: Codable {
    /// Decodes WebAuthn's JSON.
    public init(from decoder: any Decoder) throws {
        self = try CodableJSON.decode(from: decoder) { try Self($0) }
    }

    /// Encodes WebAuthn's JSON.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension PublicKeyCredentialRequestOptions {
    package init(_ reader: OptionReader) throws {
        relyingPartyID = try reader["rpId"]?.text()
        challenge = try reader.required("challenge").data()
        timeout = try reader["timeout"]?.duration()
        allowCredentials =
            try reader["allowCredentials"]?.list().map(PublicKeyCredentialDescriptor.init) ?? []
        userVerification = try reader["userVerification"]?.word() ?? .preferred
        hints = try reader["hints"]?.hints ?? []

        let extensions = try reader["extensions"]
        let allowedIDs = allowCredentials.publicKeyIDs
        prf = try extensions?["prf"].map { try PRFInputs($0, allowedIDs: allowedIDs) }
        appID = try extensions?["appid"]?.text().nonBlank
        otherExtensions = try AuthenticationExtensions(extensions, allowedCount: allowCredentials.count)
    }

    var json: JSON {
        JSON.object([]).adding([
            "challenge": challenge.base64URL,
            "timeout": timeout?.webIDLMilliseconds,
            "rpId": relyingPartyID,
            "allowCredentials": allowCredentials.map(\.json),
            "userVerification": userVerification.rawValue,
            "hints": hints,
            "extensions": otherExtensions.json.adding(["prf": prf?.json, "appid": appID]),
        ])
    }
}
