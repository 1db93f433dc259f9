import FobText
import FoundationEssentials

/// What a site asks for when it registers a credential: the `publicKey` options of `navigator.credentials.create`.
///
/// It is coded as WebAuthn's JSON, with binary values in base64url, whatever the coder's data strategy. Decoding takes
/// the options alone or under `publicKey`, and drops the members that this client does not know.
public struct PublicKeyCredentialCreationOptions: Hashable, Sendable {
    /// The site.
    public var relyingParty: RelyingPartyEntity
    /// The account.
    public var user: UserEntity
    /// Random bytes from the site's server, which prove that the answer is fresh.
    public var challenge: Data
    /// The algorithms that the site accepts, the most preferred first. An empty list means ES256 and RS256.
    public var algorithms: [COSEAlgorithm]
    /// How long the user has. The client clamps it to between 10 seconds and 10 minutes. The default is 5 minutes.
    public var timeout: Duration?
    /// The account's existing credentials. An authenticator that has one of them does not create another.
    public var excludeCredentials: [PublicKeyCredentialDescriptor] = []
    /// The only kind of authenticator that the site accepts, or `nil` for any.
    public var authenticatorAttachment: AuthenticatorAttachment?
    /// Whether the credential should be discoverable, so that signing in needs no username.
    public var residentKey = RequirementLevel.discouraged
    /// Whether the authenticator should verify the user, for example by a PIN.
    public var userVerification = RequirementLevel.preferred
    /// The kinds of authenticator that the site expects, such as `security-key`, the most likely first.
    public var hints: [String] = []
    /// Whether the site wants the authenticator's attestation statement.
    public var attestation = AttestationConveyance.none
    /// Whether the site asks, by the `credProps` extension, to be told if the credential is discoverable.
    public var wantsCredentialProperties = false
    /// The inputs of the PRF extension, or `nil` if the site does not use it.
    public var prf: PRFInputs?
    var otherExtensions = RegistrationExtensions()

    /// Creates options that have WebAuthn's defaults for the other properties.
    public init(
        relyingParty: RelyingPartyEntity, user: UserEntity, challenge: Data, algorithms: [COSEAlgorithm] = []
    ) {
        self.relyingParty = relyingParty
        self.user = user
        self.challenge = challenge
        self.algorithms = algorithms
    }
}

extension PublicKeyCredentialCreationOptions: Codable {
    /// Decodes WebAuthn's JSON.
    public init(from decoder: any Decoder) throws {
        self = try CodableJSON.decode(from: decoder) { try Self($0) }
    }

    /// Encodes WebAuthn's JSON.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension PublicKeyCredentialCreationOptions {
    package init(_ reader: OptionReader) throws {
        let site = try reader.required("rp")
        let account = try reader.required("user")
        let siteName = try site.required("name").text()
        relyingParty = try RelyingPartyEntity(id: site["id"]?.text(), name: siteName)
        user = try UserEntity(
            id: account.required("id").data(size: 1...64), name: account.required("name").text(),
            displayName: account.required("displayName").text())
        challenge = try reader.required("challenge").data()
        let parameters = try reader.required("pubKeyCredParams").list()
        algorithms = try parameters.compactMap(Self.algorithm)
        timeout = try reader["timeout"]?.duration()
        excludeCredentials =
            try reader["excludeCredentials"]?.list().map(PublicKeyCredentialDescriptor.init) ?? []

        let selection = try reader["authenticatorSelection"]
        authenticatorAttachment = try selection?["authenticatorAttachment"]?.word()
        if let hintList = try reader["hints"] {
            // The first hint decides which authenticator is offered first, so a malformed one is an error.
            _ = try hintList.list().first?.text()
            hints = hintList.hints
        }
        let requiresResidentKey = try selection?["requireResidentKey"]?.boolean() ?? false
        residentKey =
            try selection?["residentKey"]?.word() ?? (requiresResidentKey ? .required : .discouraged)
        userVerification = try selection?["userVerification"]?.word() ?? .preferred
        attestation = try reader["attestation"]?.word() ?? AttestationConveyance.none

        let extensions = try reader["extensions"]
        wantsCredentialProperties = try extensions?["credProps"]?.boolean() ?? false
        prf = try extensions?["prf"].map { try PRFInputs($0, allowedIDs: nil) }
        otherExtensions = try RegistrationExtensions(extensions)
        guard parameters.isEmpty || !algorithms.isEmpty else {
            throw WebAuthnError(.notSupported, message: "pubKeyCredParams has no entry of type public-key.")
        }
    }

    private static func algorithm(_ parameter: OptionReader) throws -> COSEAlgorithm? {
        let type = try parameter.required("type").text()
        let number = try parameter.required("alg").number()
        return type == publicKeyType ? Int(exactly: number).map(COSEAlgorithm.init) : nil
    }

    var json: JSON {
        let selection: JSON = [
            "residentKey": residentKey.rawValue,
            "requireResidentKey": residentKey == .required,
            "userVerification": userVerification.rawValue,
        ]
        let extensions = otherExtensions.json.adding([
            "credProps": wantsCredentialProperties ? true : nil,
            "prf": prf?.json,
        ])
        return JSON.object([]).adding([
            "rp": JSON.object([]).adding(["id": relyingParty.id, "name": relyingParty.name]),
            "user": ["id": user.id.base64URL, "name": user.name, "displayName": user.displayName] as JSON,
            "challenge": challenge.base64URL,
            "pubKeyCredParams": algorithms.map { ["type": publicKeyType, "alg": $0.rawValue] as JSON },
            "timeout": timeout?.webIDLMilliseconds,
            "excludeCredentials": excludeCredentials.map(\.json),
            "authenticatorSelection": selection.adding([
                "authenticatorAttachment": authenticatorAttachment?.rawValue
            ]),
            "hints": hints,
            "attestation": attestation.rawValue,
            "extensions": extensions,
        ])
    }
}
