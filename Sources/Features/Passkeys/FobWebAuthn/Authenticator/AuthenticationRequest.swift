import FoundationEssentials

/// What the client asks of an ``Authenticator`` to sign in.
public struct AuthenticationRequest: Hashable, Sendable {
    /// The domain that the credential must belong to. The client has checked that the origin may use it.
    public var relyingPartyID: String
    /// The same domain as the site wrote it, if that has capitals.
    var claimedID: String?
    /// The SHA-256 hash of the client data. The authenticator signs it, after the authenticator data.
    public var clientDataHash: Data
    /// The origin that asks, such as `https://login.example.com`, or `nil` if the request is not from a site.
    public var origin: String?
    /// The origin of the top page, if the request comes from a frame within another origin.
    package var topOrigin: String?
    /// The IDs of the credentials that the site accepts, or `nil` for any discoverable one. An empty list allows none.
    public var allowedCredentialIDs: [Data]?
    /// Every transport of the allowed credentials. It is empty unless the site gives some for each of them.
    package var transports: Set<String> = []
    /// Whether to verify the user. If that is required, the client rejects an answer without the verified flag.
    public var userVerification = RequirementLevel.preferred
    /// The kinds of authenticator that the site expects, such as `security-key`, the most likely first.
    public var hints: [String] = []
    /// The salts to evaluate, or `nil` if the site does not use the PRF extension.
    public var prf: PRFSalts?
    /// The site's U2F AppID, which the client has checked. Only an authenticator that once spoke U2F needs it.
    public var appID: String?
    package var extensions = AuthenticationExtensions()
    /// How long the client waits before it cancels the request.
    public var timeout = Duration.seconds(300)

    /// Creates a request that has WebAuthn's defaults for the other properties.
    public init(relyingPartyID: String, clientDataHash: Data) {
        self.relyingPartyID = relyingPartyID
        self.clientDataHash = clientDataHash
    }
}

extension AuthenticationRequest {
    /// The text whose hash starts the authenticator data. The site compares that with the hash of its own spelling.
    package var signedID: String { claimedID ?? relyingPartyID }

    /// Whether the site's transports and hints point to a security key or a phone rather than this computer.
    ///
    /// It depends only on what the site said, so acting on it tells the site nothing about the vault. `usb` alone
    /// decides nothing: the vault's passkeys report it too, and some sites list it for every credential.
    package var expectsOtherDevice: Bool {
        guard !transports.contains("internal") else { return false }
        return hints.preferOtherDevice || !(transports.isEmpty || transports.contains("usb"))
    }
}
