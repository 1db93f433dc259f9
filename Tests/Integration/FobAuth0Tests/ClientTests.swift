import FobAuth0
import FobHTTP
import FobTestSupport
import FobText
import Synchronization
import Testing

@Suite(.serialized, .enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct ClientTests {
    let front: SandboxProxy

    init() throws { front = try SandboxProxy() }

    @Test func theOfficialExamplesAreDecoded() async throws {
        let (account, examples) = (
            try await front.account(),
            try JSON(parsing: Corpus.path("my-account/examples.json").bytes())["examples"].items
        )
        var decoded = 0
        for example in examples
        where example["api"].string == "my-account" && example["kind"].string == "response" {
            let (name, body) = (example["name"].string, example["body"])
            if example["status"].integer == 202 {
                let targets: [Enrolment.Target] = try [
                    .totp, .push, .recoveryCode, .passkey, .email("a@b.c"),
                    .phone(PhoneNumber("+12015550123")),
                ]
                guard
                    let target = targets.first(where: {
                        name.dropFirst("start-".count).hasPrefix($0.factor.rawValue.prefix(5))
                            && !name.contains("password")
                    }) ?? (name.contains("push") ? .push : nil)
                else { continue }
                let tenant = try Tenant(
                    domain: body["authn_params_public_key"]["rp"]["id"].string.nonBlank ?? "example.com",
                    clientID: "a")
                _ = try Enrolment(
                    target, answer: body, location: example["headers"]["Location"].string, tenant: tenant)
            } else if name.hasPrefix("list") || example["status"].integer ?? 0 >= 400 {
                for _ in 0..<(example["status"].integer == 401 ? 2 : 1) {
                    try front.fault("GET methods", ["status": example["status"], "body": body.text])
                }
                let error = await trouble {
                    let methods = try await account.methods(refreshing: true)
                    #expect(
                        methods.map(\.id)
                            == (body.items + body["authentication_methods"].items).map { $0["id"].string })
                }
                #expect(
                    name.hasPrefix("list")
                        ? error == nil
                        : error?.description.contains(body["detail"].string + body["message"].string) == true,
                    "\(name)")
            } else if name != "factors" {
                let method = try #require(AuthenticationMethod(body))
                #expect(
                    method.isConfirmed && method.createdAt != nil && name.contains(method.factor.rawValue),
                    "\(name)")
            }
            decoded += 1
        }
        #expect(decoded > 30)
    }

    @Test func everyKindOfBadAnswerGetsItsOwnError() async throws {
        let account = try await front.account()
        let answers: [(JSON, Auth0Error.Kind, String)] = [
            (
                ["status": 403, "body": #"{"detail": "Feature \u001b off"}"#], .forbidden,
                #"Feature \u{1b} off"#
            ), (["status": 404], .notFound, "My Account API"),
            (["status": 409], .other, "at present"), (["status": 415], .other, "415"),
            (["status": 429, "headers": ["retry-after": "1e30"] as JSON], .rateLimited, "Try again in"),
            (["status": 502, "body": "<html>"], .unanswered, "502"),
            (["status": 200, "body": "<html>"], .unanswered, "not Auth0's"),
            ([:], .unanswered, "no whole answer"),
            (
                ["status": 200, "headers": ["Content-Length": "99"] as JSON, "body": "{"], .unanswered,
                "no whole answer"
            ),
            (["status": 307, "headers": ["Location": "/elsewhere"] as JSON], .other, "no token may follow"),
            (["status": 401, "headers": ["WWW-Authenticate": "DPoP"] as JSON], .forbidden, "DPoP"),
        ]
        for (fault, kind, words) in answers {
            try front.fault("GET methods", fault)
            let error = await trouble { try await account.methods() }
            #expect(
                error?.kind == kind && error?.description.contains(words) == true,
                "\(fault.text): \(String(describing: error))")
        }
        #expect(try Set(front.calls()) == ["GET methods"])
        try front.fault(
            "GET methods",
            [
                "status": 200,
                "body":
                    #"{"authentication_methods": [1, {"id": "a", "type": "new", "created_at": 1.5, "more": {}}, {"type": "totp"}]}"#,
            ])
        #expect(try await account.methods().map(\.title) == ["new"])
        try front.fault("factors", ["status": 403])
        #expect(try await account.factors() == Factor.enrollable)
    }

    @Test func aChangeThatGetsNoAnswerIsLookedForAndNotRepeated() async throws {
        let login = Login(front.tenant, route: front.browser)
        try await MyAccount(front.tenant, tokens: login).logIn()
        front.tenant.timeout = 4
        let account = MyAccount(front.tenant, tokens: login)
        let enrolment = try await account.start(.recoveryCode)
        try front.fault("verify", ["through": true, "stall": 30])
        try front.fault("GET methods", ["status": 503])
        _ = try front.calls()
        #expect(await trouble { try await account.confirm(enrolment) }?.kind == .unanswered)
        let method = try await account.confirm(enrolment)
        #expect(try front.calls() == ["POST methods/recovery-code/verify", "GET methods", "GET methods"])

        try front.fault("DELETE", ["status": 500])
        #expect(await trouble { try await account.delete(method) }?.kind == .unanswered)
        try front.fault("DELETE", ["through": true])
        try await account.delete(method)
        #expect(try await account.methods().isEmpty)
    }

    @Test func aTokenIsRenewedOnceAndSteppedUpOnce() async throws {
        let account = try await front.account()
        try front.fault("GET methods", ["status": 401])
        _ = try await account.methods()
        #expect(
            try front.calls().filter { !$0.contains("well-known") } == [
                "GET methods", "POST /oauth/token", "GET methods",
            ])
        try front.send("/sandbox/step-up", "")
        _ = try await account.start(.push)
        #expect(front.visits.withLock { $0.map { $0.contains("multi-factor") } } == [false, true])
        #expect(front.visits.withLock { $0.map { $0.contains("prompt=login") } } == [true, false])
        for _ in 1...2 {
            try front.fault("GET methods", ["status": 403, "body": #"{"error": "mfa_required"}"#])
        }
        #expect(await trouble { try await account.methods(refreshing: true) }?.kind == .mfaRequired)
        #expect(front.visits.withLock(\.count) == 3)
    }

    @Test func theBrowsersSessionIsPassedOverWhenItIsTooOldAndAfterALogout() async throws {
        let login = Login(front.tenant, route: front.browser)
        let account = MyAccount(front.tenant, tokens: login)
        try await account.logIn()
        try front.fault("GET methods", ["status": 403, "body": #"{"error": "mfa_required"}"#])
        try front.fault(
            "oauth/token", ["status": 403, "body": #"{"error": "unmet_authentication_requirements"}"#])
        _ = try await account.methods()
        try await login.logOut()
        try await account.logIn()
        #expect(
            front.visits.withLock { $0.map { $0.contains("prompt=login") } } == [true, false, true, true])
    }

    @Test func aServerThatTakesBearerTokensTooDoesNotInsistOnDPoP() async throws {
        let account = try await front.account()
        let challenges: JSON = [
            "WWW-Authenticate": #"Bearer error="invalid_token""#, "www-authenticate": #"DPoP algs="ES256""#,
        ]
        for _ in 1...2 { try front.fault("GET methods", ["status": 401, "headers": challenges]) }
        #expect(await trouble { try await account.methods() }?.kind == .loginRequired)
    }

    @Test func aPasskeyCanNameItsConnectionAndIdentity() async throws {
        let account = try await front.account()
        _ = try await account.start(
            .passkey(connection: "Username-Password-Authentication", identityUserID: "sandbox|1"))
        for target in [Enrolment.Target.passkey(connection: "other"), .passkey(identityUserID: "other")] {
            #expect(await trouble { try await account.start(target) }?.kind == .invalid)
        }
    }

    @Test func aLoginEndsWellOrSaysWhyNot() async throws {
        let front = front
        let login = Login(front.tenant, route: .device { url, _ in try? front.logIn(at: url) })
        let account = MyAccount(front.tenant, tokens: login)
        #expect(await trouble { try await account.methods() }?.kind == .loginRequired)
        try front.fault("oauth/token", ["status": 403, "body": #"{"error": "authorization_pending"}"#])
        try await account.logIn()
        #expect(try await login.user() == "sandbox@example.com")
        try await login.logOut()
        #expect(try await login.user() == nil && front.calls().last == "POST /oauth/revoke")

        let refusing = Login.Route.browser(port: 0) { url in
            let callback = StrictURL(url)?.parameters.first { $0.name == "redirect_uri" }?.value ?? ""
            #expect(try front.send(callback + "?code=forged&state=guessed").status == 404)
            try front.logIn(at: url, refusing: true)
        }
        #expect(
            await trouble {
                try await MyAccount(front.tenant, tokens: Login(front.tenant, route: refusing)).logIn()
            }?.description.contains("access_denied") == true)
        for document in [
            #"{"issuer": "https://other.example/"}"#,
            #"{"issuer": "\#(front.tenant.address)/", "authorization_endpoint": "https://other.example/"}"#,
        ] {
            try front.fault("openid-configuration", ["status": 200, "body": document])
            #expect(await trouble { try await front.account() } != nil)
        }
        #expect(front.visits.withLock(\.count) == 2)
    }

    @Test func aProvidersOwnTokensAreCheckedForScope() async throws {
        struct Narrow: TokenProvider {
            func credentials(for request: TokenRequest) -> Credentials {
                Credentials(accessToken: "hush", scope: "openid")
            }
        }
        #expect(
            await trouble { try await MyAccount(front.tenant, tokens: Narrow()).methods() }?.description
                .contains("read:me:authentication_methods") == true)
        #expect(try front.calls().isEmpty && !"\(Credentials(accessToken: "hush"))".contains("hush"))
    }
}
