import FobLinux
import FobText

/// A login that a client has asked for, and what came of it.
struct AuthorizationGrant {
    /// The parameters of the authorization request.
    let parameters: [String: String]
    var isApproved = false
    var hasSecondFactor = false
    /// The server's `secondFactorDemandCount` when the user approved it. After a later demand, it cannot be refreshed.
    var secondFactorDemandsMet = 0
    /// The ID of the browser's session in which the user approved it.
    var sessionID: String?
    /// The thumbprint of the DPoP key that its tokens are bound to.
    var dpopThumbprint: String?
    /// All tokens that descend from one login share this, and are revoked together.
    let family = Base64.randomToken()
    /// When its authorization code or device code expires.
    private let codeExpiry = WallClock.system.now + codeLifetime

    static let codeLifetime: UInt64 = 600

    init(parameters: [String: String]) { self.parameters = parameters }

    var isCodeExpired: Bool { codeExpiry <= WallClock.system.now }
    var scope: String { parameters["scope"] ?? "" }
    var isForMyAccountAPI: Bool { (parameters["audience"] ?? "").hasSuffix("/me/") }

    func hasScope(_ name: String) -> Bool { scope.split(separator: " ").contains(name[...]) }
}
