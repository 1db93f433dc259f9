import FobAuth0
import FobHTTP
import FobText
import FoundationEssentials
import Synchronization
import Testing

/// Sends requests to the sandbox after changing their headers.
private struct HeaderEditingTransport: HTTPTransport {
    let edit: @Sendable (inout [String: String]) -> Void

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        var edited = HTTPRequest(request.url.absoluteString)
        edited.method = request.method
        edited.body = request.body.map { Array($0) }
        edited.headers = request.headers
        edit(&edited.headers)
        let response = try edited.send()
        return TransportResponse(
            status: response.status, headers: response.headers, body: Data(response.body))
    }
}

@Suite(.serialized) struct DPoPTests {
    let proxy: SandboxProxy
    let login: Login

    init() throws {
        proxy = try SandboxProxy()
        login = Login(Auth0Configuration(tenant: proxy.tenant, usesDPoP: true), route: proxy.browser)
    }

    @Test func eachServerIsAskedAgainWithItsNonceOnlyOnce() async throws {
        try proxy.control("require-dpop")
        let account = MyAccount(proxy.tenant, tokens: login)
        try await account.logIn()
        #expect(try proxy.takeRequests().count { $0 == "POST /oauth/token" } == 2)
        #expect(proxy.visitedParameter("dpop_jkt").map { $0 != nil } == [true])

        _ = try await account.methods()
        try await account.confirm(account.start(.recoveryCode))
        #expect(
            try proxy.takeRequests() == [
                "GET methods", "GET methods", "POST methods", "POST methods/recovery-code/verify",
            ])
    }

    @Test func aBoundLoginIsRefreshedSteppedUpAndRevoked() async throws {
        try proxy.control("require-dpop")
        let account = try await proxy.loggedInAccount(login)
        try proxy.addFault("GET methods", ["status": 401])
        _ = try await account.methods()
        #expect(try proxy.takeRequests().contains("POST /oauth/token"))

        try proxy.control("step-up")
        _ = try await account.start(.push)
        try await login.logOut()
        #expect(try await login.user() == nil)
    }

    @Test func theDeviceFlowCanBeBound() async throws {
        try proxy.control("require-dpop")
        let login = Login(
            Auth0Configuration(tenant: proxy.tenant, usesDPoP: true),
            route: .device { [proxy] url, _ in try? proxy.visit(url) })
        #expect(try await proxy.loggedInAccount(login).methods().isEmpty)
    }

    @Test func aTenantThatRequiresDPoPAtLoginGetsIt() async throws {
        try proxy.control("require-dpop")
        #expect(try await proxy.loggedInAccount().methods().isEmpty)
        #expect(proxy.visitedParameter("dpop_jkt").map { $0 != nil } == [false, true])
    }

    @Test func aBearerLoginIsToldWhenTheAPIRequiresDPoP() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.control("require-dpop")
        #expect(try await thrownError { try await account.methods() }.reason == .dpopRequired)
    }

    @Test func aServerThatAlsoTakesBearerTokensDoesNotRequireDPoP() async throws {
        let account = try await proxy.loggedInAccount()
        let challenges: JSON = [
            "WWW-Authenticate": #"Bearer error="invalid_token""#, "www-authenticate": #"DPoP algs="ES256""#,
        ]
        for _ in 1...2 { try proxy.addFault("GET methods", ["status": 401, "headers": challenges]) }
        #expect(try await thrownError { try await account.methods() }.kind == .loginRequired)
    }

    @Test func aServerThatAlwaysWantsANewNonceIsAskedOnlyTwice() async throws {
        let account = try await proxy.loggedInAccount(login)
        let headers: JSON = ["WWW-Authenticate": #"DPoP error="use_dpop_nonce""#, "DPoP-Nonce": "n"]
        for _ in 1...3 { try proxy.addFault("GET methods", ["status": 401, "headers": headers]) }
        #expect(try await thrownError { try await account.methods() }.reason == .dpopProofRejected)
        #expect(try proxy.takeRequests() == ["GET methods", "GET methods"])
    }

    @Test func theSandboxRejectsAMissingOrAlteredProof() async throws {
        _ = try await proxy.loggedInAccount(login)
        let edits: [@Sendable (inout [String: String]) -> Void] = [
            { $0["DPoP"] = nil },
            { $0["DPoP"] = $0["DPoP"].map { $0.dropLast(8) + "AAAAAAAA" } },
        ]
        for edit in edits {
            let account = MyAccount(
                proxy.tenant, tokens: login, transport: HeaderEditingTransport(edit: edit))
            #expect(try await thrownError { try await account.methods() }.reason == .dpopProofRejected)
        }
    }

    @Test func theSandboxRejectsABoundTokenAsABearerToken() async throws {
        _ = try await proxy.loggedInAccount(login)
        let credentials = try await login.credentials(
            for: TokenRequest(audience: proxy.tenant.audience, scope: ""))
        var request = HTTPRequest(proxy.tenant.address + "/me/v1/authentication-methods")
        request.headers["Authorization"] = "Bearer \(credentials.accessToken)"
        #expect(try request.send().status == 401)
    }

    @Test func theSandboxRejectsAProofThatIsUsedAgain() async throws {
        final class LastHeaders: Sendable { let value = Mutex<[String: String]>([:]) }
        let last = LastHeaders()
        _ = try await proxy.loggedInAccount(login)
        let recorder = HeaderEditingTransport { headers in last.value.withLock { $0 = headers } }
        _ = try await MyAccount(proxy.tenant, tokens: login, transport: recorder).methods()

        var request = HTTPRequest(proxy.tenant.address + "/me/v1/authentication-methods")
        request.headers = last.value.withLock { $0 }
        let challenge = try #require(request.send().headers["www-authenticate"])
        #expect(challenge.contains("invalid_dpop_proof"))
    }
}
