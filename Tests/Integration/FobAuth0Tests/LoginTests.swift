import FobAuth0
import FobHTTP
import FobText
import FoundationEssentials
import Synchronization
import Testing

private final class TextStore: TokenStore {
    let text = Mutex<String?>(nil)

    func update(_ change: (inout String?) throws -> Void) throws { try text.withLock { try change(&$0) } }
}

@Suite(.serialized) struct LoginTests {
    let proxy: SandboxProxy

    init() throws { proxy = try SandboxProxy() }

    @Test func theDeviceFlowWaitsForTheUser() async throws {
        let route = Login.Route.device(showURL: { [proxy] url, _ in try? proxy.visit(url.absoluteString) })
        let login = Login(proxy.tenant, route: route)
        let account = MyAccount(proxy.tenant, tokens: login)
        #expect(try await thrownError { try await account.methods() }.reason == .notLoggedIn)

        try proxy.addFault("oauth/token", ["status": 403, "body": #"{"error": "authorization_pending"}"#])
        try await account.logIn()
        #expect(try await login.user() == "sandbox@example.com")
    }

    @Test func aCallbackWithTheWrongStateIsIgnored() async throws {
        let route = Login.Route.browser(port: 0) { [proxy] url in
            let callback = try #require(StrictURL(url)?.parameters.first { $0.name == "redirect_uri" }?.value)
            let response = try proxy.send(callback + "?code=forged&state=guessed")
            #expect(response.status == 404)
            try proxy.visit(url, canceling: true)
        }
        let error = try await thrownError {
            try await proxy.loggedInAccount(Login(proxy.tenant, route: route))
        }
        #expect(error.description.contains("access_denied"))
    }

    @Test func aDiscoveryDocumentCannotSendTheUserElsewhere() async throws {
        let documents: [JSON] = [
            ["issuer": "https://other.example/"],
            ["issuer": "\(proxy.tenant.address)/", "authorization_endpoint": "https://other.example/"],
        ]
        let route = Login.Route.browser(port: 0) { url in
            Issue.record("The browser was sent to \(url).")
            throw CancellationError()
        }
        for document in documents {
            try proxy.addFault("openid-configuration", ["status": 200, "body": document.text])
            await #expect(throws: Auth0Error.self) {
                try await proxy.loggedInAccount(Login(proxy.tenant, route: route))
            }
        }
    }

    @Test func aStepUpAsksOnlyForTheScopeOfItsAction() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.control("step-up")
        _ = try await account.start(.push)
        #expect(proxy.visitedParameter("scope").last == "openid create:me:authentication_methods")
        #expect(proxy.visitedParameter("acr_values").map { $0 != nil } == [false, true])
        #expect(proxy.visitedParameter("prompt") == ["login", nil])
    }

    @Test func aStepUpServesItsOwnActionButNoOther() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.control("step-up")
        let enrollment = try await account.start(.recoveryCode)
        try proxy.takeRequests()

        let method = try await account.confirm(enrollment)
        #expect(try proxy.takeRequests() == ["POST methods/recovery-code/verify"])
        #expect(proxy.visitedPaths.count == 2)

        try await account.delete(method)
        #expect(proxy.visitedParameter("scope").last == "openid delete:me:authentication_methods")
    }

    @Test func aPasskeyNeedsOneStepUp() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.control("step-up")
        _ = try await account.start(.passkey(connection: nil, identityUserID: nil))
        #expect(
            proxy.visitedParameter("scope").dropFirst() == [
                "openid read:me:authentication_methods create:me:authentication_methods"
            ])
    }

    @Test func anActionStepsUpOnlyOnce() async throws {
        let account = try await proxy.loggedInAccount()
        for _ in 1...2 { try proxy.addFault("GET methods", mfaRequiredFault) }
        #expect(try await thrownError { try await account.methods() }.kind == .mfaRequired)
        #expect(proxy.visitedPaths.count == 2)
    }

    @Test func aBrowserSessionThatIsTooOldIsIgnored() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.addFault("GET methods", mfaRequiredFault)
        try proxy.addFault(
            "oauth/token", ["status": 403, "body": #"{"error": "unmet_authentication_requirements"}"#])
        _ = try await account.methods()
        #expect(proxy.visitedParameter("prompt") == ["login", nil, "login"])
    }

    @Test func loggingOutRevokesTheLoginAndEndsTheBrowsersSession() async throws {
        let route = Login.Route.browser(port: 0, openURL: { [proxy] in try proxy.visit($0.absoluteString) })
        let login = Login(proxy.tenant, route: route)
        let account = try await proxy.loggedInAccount(login)
        try #require(try proxy.isBrowserLoggedIn())

        try await login.logOut()
        #expect(try proxy.takeRequests().suffix(2) == ["POST /oauth/revoke", "GET /oidc/logout"])
        #expect(try !proxy.isBrowserLoggedIn())
        #expect(try await login.user() == nil)
        #expect(proxy.visitedParameter("id_token_hint") == [nil, nil])

        try await account.logIn()
        #expect(proxy.visitedParameter("prompt").last == "login")
    }

    @Test func aTenantThatListsNoLogoutPageGetsAuth0sOlderOne() async throws {
        let login = Login(proxy.tenant, route: proxy.browser)
        _ = try await proxy.loggedInAccount(login)
        let address = proxy.tenant.address
        let document: JSON = ["issuer": "\(address)/", "revocation_endpoint": "\(address)/oauth/revoke"]
        try proxy.addFault("openid-configuration", ["status": 200, "body": document.text])
        try await login.logOut()
        #expect(proxy.visitedPaths.last == "/v2/logout")
    }

    @Test func aLoginThatCannotBeRevokedIsKept() async throws {
        let login = Login(proxy.tenant, route: proxy.browser)
        _ = try await proxy.loggedInAccount(login)
        try proxy.addFault("revoke", ["status": 503])
        #expect(try await thrownError { try await login.logOut() }.kind == .unanswered)
        #expect(try await login.user() == "sandbox@example.com")
    }

    @Test func aRevokedLoginIsReportedAsEnded() async throws {
        let login = Login(proxy.tenant, route: proxy.browser)
        let account = try await proxy.loggedInAccount(login)
        _ = try await account.methods()
        try proxy.control("revoke")

        let error = try await thrownError { try await account.start(.totp) }
        #expect(error.errorDescription == "Your login has ended.")
        #expect(try await login.user() == nil)
        #expect(try await thrownError { try await account.methods() }.kind == .loginRequired)
    }

    @Test func aLoginStoredByTheFirstReleaseIsRefreshedWithoutDPoP() async throws {
        let store = TextStore()
        _ = try await proxy.loggedInAccount(Login(proxy.tenant, route: proxy.browser, store: store))
        let refreshToken = try JSON(parsing: store.text.withLock { $0 ?? "" })["refresh_token"].string
        // These are all the fields that 0.1.0 wrote.
        let oldText = """
            {"sub":"sandbox|1","user":"sandbox@example.com","access_token":"expired",\
            "refresh_token":"\(refreshToken)","scope":null,"expires_at":1700000000,"former":["older"]}
            """
        store.text.withLock { $0 = oldText }

        let login = Login(proxy.tenant, route: proxy.browser, store: store)
        #expect(try await login.user() == "sandbox@example.com")
        #expect(try await MyAccount(proxy.tenant, tokens: login).methods().isEmpty)
        #expect(try proxy.takeRequests().suffix(2) == ["POST /oauth/token", "GET methods"])
        let refreshed = try JSON(parsing: store.text.withLock { $0 ?? "" })
        #expect(refreshed["dpop_key"].string.isEmpty)
        #expect(refreshed["former"].items.map(\.string) == ["older"])
    }

    @Test func aPassingRejectionOfARefreshLosesNoLogin() async throws {
        let login = Login(proxy.tenant, route: proxy.browser)
        let account = try await proxy.loggedInAccount(login)
        try proxy.addFault("GET methods", ["status": 401])
        try proxy.addFault("oauth/token", ["status": 403, "body": "<html>"])
        #expect(try await thrownError { try await account.methods() }.kind == .loginRequired)

        _ = try await account.methods()
        #expect(try await login.user() == "sandbox@example.com")
    }
}
