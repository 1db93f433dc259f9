import FobAuth0
import FobText
import FoundationEssentials
import Synchronization
import Testing

private final class StubTransport: HTTPTransport {
    private let respond: @Sendable (TransportRequest) throws -> TransportResponse
    private let received = Mutex<[TransportRequest]>([])

    init(_ respond: @escaping @Sendable (TransportRequest) throws -> TransportResponse) {
        self.respond = respond
    }

    convenience init(status: Int, _ json: JSON) {
        self.init { _ in TransportResponse(status: status, body: Data(json.text.utf8)) }
    }

    var requests: [TransportRequest] { received.withLock { $0 } }

    func send(_ request: TransportRequest) throws -> TransportResponse {
        received.withLock { $0.append(request) }
        return try respond(request)
    }
}

private struct FixedProvider: TokenProvider {
    var credentials = Credentials(accessToken: "hush")

    func credentials(for request: TokenRequest) -> Credentials { credentials }
}

private final class TextStore: TokenStore {
    let text: Mutex<String?>

    init(_ text: String) { self.text = Mutex(text) }

    func update(_ change: (inout String?) throws -> Void) throws { try text.withLock { try change(&$0) } }
}

struct TransportTests {
    private let tenant: Tenant

    init() throws { tenant = try Tenant(domain: "tenant.invalid", clientID: "a") }

    private func errorFromListing(through transport: StubTransport, provider: FixedProvider = .init())
        async throws
        -> Auth0Error
    {
        let account = MyAccount(tenant, tokens: provider, transport: transport)
        return try await #require(throws: Auth0Error.self) { try await account.methods() }
    }

    @Test func requestsGoThroughTheTransport() async throws {
        let method: JSON = ["id": "a", "type": "totp", "created_at": "2025-01-15T10:30:00.000Z"]
        let transport = StubTransport(status: 200, ["authentication_methods": [method]])
        let methods = try await MyAccount(tenant, tokens: FixedProvider(), transport: transport).methods()
        let date = Date(timeIntervalSince1970: 1_736_937_000)
        #expect(methods == [AuthenticationMethod(id: "a", factor: .totp, creationDate: date)])

        let request = try #require(transport.requests.first)
        #expect(request.url.absoluteString == "https://tenant.invalid/me/v1/authentication-methods")
        #expect(request.headers["Authorization"] == "Bearer hush")
    }

    @Test func aLoginUsesTheTransportToo() async throws {
        let transport = StubTransport(status: 404, [:])
        let login = Login(
            Auth0Configuration(tenant: tenant), route: .device { _, _ in }, transport: transport)
        await #expect(throws: Auth0Error.self) {
            try await login.credentials(
                for: TokenRequest(audience: tenant.audience, scope: "", needsLogin: true))
        }
        #expect(transport.requests.map(\.url.path) == ["/.well-known/openid-configuration"])
    }

    @Test func aForeignErrorMeansThatTheOutcomeIsUnknown() async throws {
        let error = try await errorFromListing(through: StubTransport { _ in throw Failure("Bearer hush") })
        #expect(error.kind == .unanswered)
        #expect(!error.description.contains("hush"))
    }

    @Test func aTokenThatTheServerRepeatsIsHidden() async throws {
        let error = try await errorFromListing(
            through: StubTransport(status: 400, ["detail": "Bad hush here"]))
        #expect(error.description == "Auth0 rejected the request. Auth0 says: “Bad … here”.")
    }

    @Test func aLocalizedErrorSeparatesItsCauseFromItsRemedy() async throws {
        let error: any LocalizedError = try await errorFromListing(through: StubTransport(status: 401, [:]))
        #expect(error.errorDescription == "Your login has ended.")
        #expect(error.recoverySuggestion == "Log in again.")
    }

    @Test func aTokenWithoutTheScopeIsNotSent() async throws {
        let transport = StubTransport(status: 200, [:])
        let provider = FixedProvider(credentials: Credentials(accessToken: "hush", scope: "openid"))
        let error = try await errorFromListing(through: transport, provider: provider)
        #expect(error.description.contains("read:me:authentication_methods"))
        #expect(transport.requests.isEmpty)
    }

    @Test func aProviderCanMakeItsOwnDPoPProofs() async throws {
        let credentials = Credentials(accessToken: "hush") { method, _, nonce in
            "\(method) \(nonce ?? "none")"
        }
        let transport = StubTransport { request in
            guard request.headers["DPoP"] == "GET n" else {
                let headers = ["WWW-Authenticate": #"DPoP error="use_dpop_nonce""#, "DPoP-Nonce": "n"]
                return TransportResponse(status: 401, headers: headers)
            }
            return TransportResponse(status: 200, body: Data("[]".utf8))
        }
        let account = MyAccount(tenant, tokens: FixedProvider(credentials: credentials), transport: transport)
        _ = try await account.methods()
        #expect(transport.requests.map { $0.headers["DPoP"] } == ["GET none", "GET n"])
        #expect(transport.requests.last?.headers["Authorization"] == "DPoP hush")
    }

    @Test func aLoginStoredByTheFirstReleaseIsUsedAndLeftUnchanged() async throws {
        let fields: JSON = [
            "sub": "s", "user": "me", "access_token": "hush", "refresh_token": "r", "scope": nil,
            "expires_at": 99_999_999_999, "former": ["old"],
        ]
        let store = TextStore(fields.text)
        let login = Login(
            Auth0Configuration(tenant: tenant), route: .device { _, _ in }, store: store,
            transport: StubTransport(status: 500, [:]))
        let credentials = try await login.credentials(
            for: TokenRequest(audience: tenant.audience, scope: "a"))
        #expect(credentials.accessToken == "hush")
        #expect(store.text.withLock { $0 } == fields.text)
    }

    @Test func printingShowsNoSecret() {
        let values: [Any] = [
            Credentials(accessToken: "hush"),
            TokenRequest(audience: "a", scope: "b", rejectedToken: "hush"),
            TransportRequest(method: "GET", url: tenant.url, headers: ["Authorization": "hush"]),
            TransportResponse(status: 200, headers: ["a": "hush"]),
            Enrolment(id: "a", target: .recoveryCode, step: .saveRecoveryCode("hush"), authSession: "hush"),
        ]
        var text = ""
        for value in values {
            print(value, to: &text)
            dump(value, to: &text)
        }
        #expect(!text.contains("hush"))
    }
}
