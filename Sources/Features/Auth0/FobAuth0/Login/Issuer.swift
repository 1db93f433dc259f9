import FobHTTP
import FobText

/// A tenant's OpenID Connect endpoints, as it publishes them.
package struct Issuer: Sendable {
    let tenant: Tenant
    private let configuration: JSON

    var identifier: String { configuration["issuer"].string }

    package init(_ tenant: Tenant) async throws {
        self.tenant = tenant
        let response = try await tenant.send("GET", tenant.baseAddress + "/.well-known/openid-configuration")
        guard response.status != 404 else {
            throw Auth0Error(.notFound, "\(tenant.domain) is not an Auth0 tenant. Check the domain.")
        }
        configuration = try Self.json(of: response)
        guard [tenant.baseAddress, tenant.baseAddress + "/"].contains(identifier) else {
            throw Auth0Error(
                .other,
                "\(tenant.domain) says that it is \(String(identifier.prefix(100)).escapingControlCharacters). Use the domain that the tenant calls its own."
            )
        }
    }

    /// Tokens go to the tenant alone, whatever its document says.
    func endpoint(_ name: String) throws -> StrictURL {
        guard let url = StrictURL(configuration[name].string), url.origin == tenant.url.origin else {
            throw Auth0Error(
                .forbidden,
                "\(tenant.domain) has no \(name) of its own. Its administrator may have to turn that on.")
        }
        return url
    }

    func post(_ fields: [String: String], to name: String = "token_endpoint") async throws -> HTTPResponse {
        try await tenant.send(
            "POST", endpoint(name).text(), headers: ["Content-Type": "application/x-www-form-urlencoded"],
            body: FormCoding.encode(fields.merging(["client_id": tenant.clientID]) { $1 }))
    }

    func keys() async throws -> [JSON] {
        try await Self.json(of: tenant.send("GET", endpoint("jwks_uri").text()))["keys"].items
    }

    func refreshed(_ old: Tokens) async throws -> Tokens {
        guard let token = old.refreshToken else { throw Auth0Error.loginRequired }
        let response = try await post(["grant_type": "refresh_token", "refresh_token": token])
        do {
            return try Tokens(
                Self.json(of: response, hiding: [token]), subject: old.subject, user: old.user, following: old
            )
        } catch let error as Auth0Error
            where (error.kind == .invalid || error.kind == .forbidden)
            && error.description != Auth0Error.needsDPoP.description
        { throw Auth0Error.loginRequired }
    }

    func revoke(_ token: String) async throws {
        let response = try await post(["token": token], to: "revocation_endpoint")
        guard response.status == 200 else { throw Auth0Error(response, hiding: [token]) }
    }

    static func json(of response: HTTPResponse, hiding secrets: [String] = []) throws -> JSON {
        guard response.status == 200 else { throw Auth0Error(response, hiding: secrets) }
        guard case .object = response.json else { throw Auth0Error.unreadable }
        return response.json
    }
}
