import FoundationEssentials

/// What the client asks of an ``Authenticator`` to create a credential.
public struct RegistrationRequest: Hashable, Sendable {
    /// The domain that the credential belongs to. The client has checked that the origin may use it.
    public var relyingPartyID: String
    /// The same domain as the site wrote it, if that has capitals.
    var claimedID: String?
    /// The SHA-256 hash of the client data. An attestation statement signs it, after the authenticator data.
    public var clientDataHash: Data
    /// The account. The site chooses its names, so show them as untrusted text.
    public var user: UserEntity
    /// The origin that asks, such as `https://login.example.com`, or `nil` if the request is not from a site.
    public var origin: String?
    /// The origin of the top page, if the request comes from a frame within another origin.
    package var topOrigin: String?
    /// The algorithms that the site accepts, the most preferred first.
    public var algorithms: [COSEAlgorithm] = [.es256, .rs256]
    /// The IDs of the credentials that the account has already.
    public var excludedCredentialIDs: [Data] = []
    /// The only kind of authenticator that the site accepts, or `nil` for any.
    public var attachment: AuthenticatorAttachment?
    /// Whether the credential should be discoverable.
    public var residentKey = RequirementLevel.discouraged
    /// Whether to verify the user. If that is required, the client rejects an answer without the verified flag.
    public var userVerification = RequirementLevel.preferred
    /// The kinds of authenticator that the site expects, such as `security-key`, the most likely first.
    public var hints: [String] = []
    /// Whether the site will receive the attestation statement. If not, the client removes it.
    public var wantsAttestation = false
    /// The salts to evaluate with the new credential, or `nil` if the site does not use the PRF extension.
    public var prf: PRFSalts?
    package var extensions = RegistrationExtensions()
    /// How long the client waits before it cancels the request.
    public var timeout = Duration.seconds(300)

    /// Creates a request that has WebAuthn's defaults for the other properties.
    public init(relyingPartyID: String, clientDataHash: Data, user: UserEntity) {
        self.relyingPartyID = relyingPartyID
        self.clientDataHash = clientDataHash
        self.user = user
    }
}

extension RegistrationRequest {
    /// The text whose hash starts the authenticator data. The site compares that with the hash of its own spelling.
    package var signedID: String { claimedID ?? relyingPartyID }

    /// Whether the site's hints point to a security key or a phone rather than this computer.
    package var expectsOtherDevice: Bool { hints.preferOtherDevice }
}

extension [String] {
    /// Whether the first of WebAuthn's known hints in this list is for a device other than this computer.
    var preferOtherDevice: Bool {
        first(where: ["security-key", "client-device", "hybrid"].contains).map { $0 != "client-device" }
            ?? false
    }
}
