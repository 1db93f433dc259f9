import FobText

/// A tenant's OpenID Connect endpoints, as its discovery document lists them.
package struct Issuer: Sendable {
    enum Endpoint: String {
        case authorization = "authorization_endpoint"
        case deviceAuthorization = "device_authorization_endpoint"
        case token = "token_endpoint"
        case revocation = "revocation_endpoint"
        case endSession = "end_session_endpoint"
        case keys = "jwks_uri"
    }

    /// The key that requests for tokens are signed with, if the login uses DPoP.
    let dpopKey: DPoPKey?
    private let client: TenantClient
    private let document: JSON

    var identifier: String { document["issuer"].string }
    private var tenant: Tenant { client.tenant }

    /// Fetches the discovery document, which shows whether the tenant exists.
    package init(_ tenant: Tenant) async throws { try await self.init(TenantClient(tenant), dpopKey: nil) }

    init(_ client: TenantClient, dpopKey: DPoPKey?) async throws {
        self.client = client
        self.dpopKey = dpopKey
        let tenant = client.tenant
        let response = try await client.send("GET", tenant.address + "/.well-known/openid-configuration")
        guard response.status != 404 else {
            throw Auth0Error(
                .notFound, message: "\(tenant.domain) is not an Auth0 tenant.", remedy: .checkDomain)
        }
        document = try response.object()

        let isTenantsOwnDocument = identifier == tenant.address || identifier == tenant.address + "/"
        guard isTenantsOwnDocument else {
            throw Auth0Error(
                .other, message: "\(tenant.domain) says that it is \(Auth0Error.displayable(identifier)).",
                remedy: .useTenantsOwnDomain)
        }
    }

    /// An endpoint's URL. It must be at the tenant, so that no document can send tokens elsewhere.
    func url(of endpoint: Endpoint) throws -> StrictURL {
        guard let url = StrictURL(document[endpoint.rawValue].string), url.origin == tenant.strictURL.origin
        else {
            throw Auth0Error(
                .forbidden, message: "\(tenant.domain) has no \(endpoint.rawValue) of its own.",
                remedy: .askAdministrator)
        }
        return url
    }

    func post(_ fields: [String: String], to endpoint: Endpoint) async throws -> TenantResponse {
        var fields = fields
        fields["client_id"] = tenant.clientID
        return try await client.send(
            "POST", url(of: endpoint).text(), headers: ["Content-Type": "application/x-www-form-urlencoded"],
            body: FormCoding.encode(fields), makeProof: dpopKey?.proofMaker())
    }

    /// The JSON web keys that ID tokens are signed with.
    func signingKeys() async throws -> [JSON] {
        try await client.send("GET", url(of: .keys).text()).object()["keys"].items
    }

    /// Exchanges a refresh token. Returns `nil` if the tenant no longer accepts it.
    func refresh(_ refreshToken: String) async throws -> JSON? {
        let response = try await post(
            ["grant_type": "refresh_token", "refresh_token": refreshToken], to: .token)
        do {
            return try response.object(hiding: [refreshToken])
        } catch let error as Auth0Error {
            // Auth0 rejects a token with the status 403, and other providers with 400.
            let isRejection = error.kind == .invalid || error.kind == .forbidden
            let isAboutDPoP = error.reason == .dpopRequired || error.reason == .dpopProofRejected
            guard isRejection, !isAboutDPoP, error.reason != .clientRejected else { throw error }
            return nil
        }
    }

    func revoke(_ refreshToken: String) async throws {
        let response = try await post(["token": refreshToken], to: .revocation)
        guard response.status == 200 else { throw Auth0Error(response, hiding: [refreshToken]) }
    }

    /// The page that ends the browser's session at the tenant, if there is one.
    ///
    /// It names the session by its ID rather than by the ID token, because the URL becomes an argument of the browser.
    func logoutPage(sessionID: String?) -> String? {
        let clientID = (name: "client_id", value: tenant.clientID)
        if let endpoint = try? url(of: .endSession) {
            guard let sessionID else { return endpoint.text(adding: [clientID]) }
            return endpoint.text(adding: [clientID, (name: "logout_hint", value: sessionID)])
        }
        // An older Auth0 tenant lists no such endpoint, but has this one. An issuer with a path is not Auth0.
        guard tenant.address == tenant.strictURL.origin else { return nil }
        return StrictURL(tenant.address + "/v2/logout")?.text(adding: [clientID])
    }
}
