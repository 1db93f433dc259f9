import FobAuth0
import FobHTTP
import FobTestSupport
import FobText
import Testing

/// Comparisons with Auth0's own files. These are the only Auth0 tests that need the corpus.
@Suite(.serialized, .enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct CorpusTests {
    private let responses: [JSON]

    init() throws {
        responses = try JSON(parsing: Corpus.path("my-account/examples.json").bytes())["examples"].items
            .filter {
                $0["api"].string == "my-account" && $0["kind"].string == "response"
            }
    }

    @Test func theExampleEnrollmentsAreRead() throws {
        let targets: [(word: String, target: Enrolment.Target)] = try [
            ("totp", .totp), ("push", .push), ("recovery", .recoveryCode), ("passkey", .passkey),
            ("email", .email("a@b.c")), ("phone", .phone(PhoneNumber("+12015550123"))),
        ]
        var factors: Set<Factor> = []
        for example in responses where example["status"].integer == 202 {
            guard let target = targets.first(where: { example["name"].string.contains($0.word) })?.target
            else {
                continue
            }
            let relyingParty = example["body"]["authn_params_public_key"]["rp"]["id"].string
            let enrollment = try Enrolment(
                target, response: example["body"], location: example["headers"]["Location"].string,
                tenant: Tenant(domain: relyingParty.nonBlank ?? "example.com", clientID: "a"))
            factors.insert(enrollment.target.factor)
        }
        #expect(factors == Set(Factor.enrollable))
    }

    @Test func theExampleMethodsAreRead() throws {
        let examples = responses.filter {
            let name = $0["name"].string
            return [200, 201].contains($0["status"].integer) && !name.hasPrefix("list") && name != "factors"
        }
        try #require(!examples.isEmpty)
        for example in examples {
            let name = example["name"].string
            let method = try #require(AuthenticationMethod(example["body"]))
            #expect(method.isConfirmed, "\(name)")
            #expect(method.creationDate != nil, "\(name)")
            #expect(name.contains(method.factor.rawValue))
        }
    }

    @Test func theExampleListsAreRead() async throws {
        let proxy = try SandboxProxy()
        let account = try await proxy.loggedInAccount()
        let bodies = responses.filter { $0["name"].string.hasPrefix("list") }.map { $0["body"] }
        try #require(!bodies.isEmpty)
        for body in bodies {
            try proxy.addFault("GET methods", ["status": 200, "body": body.text])
            let expected = (body.items + body["authentication_methods"].items).map { $0["id"].string }
            #expect(try await account.methods(refreshing: true).map(\.id) == expected)
        }
    }

    @Test func theExampleErrorsAreQuoted() async throws {
        let proxy = try SandboxProxy()
        let account = try await proxy.loggedInAccount()
        let examples = responses.filter { $0["status"].integer ?? 0 >= 400 }
        try #require(!examples.isEmpty)
        for example in examples {
            let body = example["body"]
            // A rejected token is renewed and tried once more.
            for _ in 1...(example["status"].integer == 401 ? 2 : 1) {
                try proxy.addFault("GET methods", ["status": example["status"], "body": body.text])
            }
            let error = try await thrownError { try await account.methods(refreshing: true) }
            #expect(error.description.contains(body["detail"].string + body["message"].string))
        }
    }

    @Test func theProxyRejectsTrafficThatBreaksTheOpenAPIDocument() throws {
        #expect(try SandboxProxy().send("/me/v1/authentication-methods", "not JSON").status == 418)
    }
}
