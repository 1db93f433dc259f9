import FobAuth0
import FobText
import Testing

@Suite(.serialized) struct MyAccountTests {
    let proxy: SandboxProxy

    init() throws { proxy = try SandboxProxy() }

    @Test func eachKindOfBadResponseGetsItsOwnError() async throws {
        let account = try await proxy.loggedInAccount()
        let cases: [(fault: JSON, kind: Auth0Error.Kind, words: String)] = [
            (
                ["status": 403, "body": #"{"detail": "Feature \u001b off"}"#], .forbidden,
                #"Feature \u{1b} off"#
            ),
            (["status": 404], .notFound, "My Account API"),
            (["status": 409], .other, "right now"),
            (["status": 415], .other, "415"),
            (["status": 429, "headers": ["retry-after": "1e30"] as JSON], .rateLimited, "Try again in"),
            (["status": 502, "body": "<html>"], .unanswered, "502"),
            (["status": 200, "body": "<html>"], .unanswered, "not from Auth0"),
            ([:], .unanswered, "no complete response"),
            (
                ["status": 200, "headers": ["Content-Length": "99"] as JSON, "body": "{"], .unanswered,
                "no complete response"
            ),
            (["status": 307, "headers": ["Location": "/elsewhere"] as JSON], .other, "redirected"),
            (["status": 401, "headers": ["WWW-Authenticate": "DPoP"] as JSON], .forbidden, "DPoP"),
        ]
        for (fault, kind, words) in cases {
            try proxy.addFault("GET methods", fault)
            let error = try await thrownError { try await account.methods() }
            #expect(error.kind == kind, "\(fault.text)")
            #expect(error.description.contains(words))
        }
        #expect(try Set(proxy.takeRequests()) == ["GET methods"])
    }

    @Test func anOddItemDoesNotFailTheList() async throws {
        let account = try await proxy.loggedInAccount()
        let items = #"[1, {"id": "a", "type": "new", "created_at": 1.5, "more": {}}, {"type": "totp"}]"#
        try proxy.addFault("GET methods", ["status": 200, "body": #"{"authentication_methods": \#(items)}"#])
        #expect(try await account.methods().map(\.title) == ["new"])
    }

    @Test func aTenantThatDoesNotListItsFactorsOffersAll() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.addFault("factors", ["status": 403])
        #expect(try await account.factors() == Factor.enrollable)
    }

    @Test func aConfirmationThatTimesOutIsLookedForAndNotRepeated() async throws {
        let login = Login(proxy.tenant, route: proxy.browser)
        _ = try await proxy.loggedInAccount(login)
        var impatientTenant = proxy.tenant
        impatientTenant.timeout = 4
        let account = MyAccount(impatientTenant, tokens: login)
        let enrollment = try await account.start(.recoveryCode)
        try proxy.addFault("verify", ["forward": true, "delay": 30])
        try proxy.addFault("GET methods", ["status": 503])
        try proxy.takeRequests()

        #expect(try await thrownError { try await account.confirm(enrollment) }.kind == .unanswered)
        #expect(try await account.confirm(enrollment).isConfirmed)
        #expect(
            try proxy.takeRequests() == ["POST methods/recovery-code/verify", "GET methods", "GET methods"])
    }

    @Test func aRemovalWithNoResponseSucceedsOnlyIfTheMethodIsGone() async throws {
        let account = try await proxy.loggedInAccount()
        let method = try await account.confirm(account.start(.recoveryCode))
        try proxy.addFault("DELETE", ["status": 500])
        #expect(try await thrownError { try await account.delete(method) }.kind == .unanswered)

        try proxy.addFault("DELETE", ["forward": true])
        try await account.delete(method)
        #expect(try await account.methods().isEmpty)
    }

    @Test func aRejectedTokenIsRefreshedOnce() async throws {
        let account = try await proxy.loggedInAccount()
        try proxy.addFault("GET methods", ["status": 401])
        _ = try await account.methods()
        let requests = try proxy.takeRequests().filter { !$0.contains("well-known") }
        #expect(requests == ["GET methods", "POST /oauth/token", "GET methods"])
    }

    @Test func aPasskeyCanNameItsConnectionAndIdentity() async throws {
        let account = try await proxy.loggedInAccount()
        _ = try await account.start(
            .passkey(connection: "Username-Password-Authentication", identityUserID: "sandbox|1"))
        for target in [Enrolment.Target.passkey(connection: "other"), .passkey(identityUserID: "other")] {
            #expect(try await thrownError { try await account.start(target) }.kind == .invalid)
        }
    }
}
