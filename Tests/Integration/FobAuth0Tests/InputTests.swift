import FobAuth0
import FobCrypto
import FobLinux
import FobTestSupport
import FobText
import Testing

struct InputTests {
    @Test func domainsAreHTTPSButForLoopback() throws {
        #expect(
            try Tenant(domain: " https://A.eu.auth0.com/ ", clientID: "a").audience
                == "https://a.eu.auth0.com/me/")
        #expect(
            try ["a.example", "127.0.0.1:1", "https://localhost"].map {
                try Tenant(domain: $0, clientID: "a").address
            } == ["https://a.example", "http://127.0.0.1:1", "https://localhost"])
        for domain in ["", "http://a.example", "me@a.example", "a.example?b", "ftp://a.example", "a b"] {
            #expect(throws: Auth0Error.self) { try Tenant(domain: domain, clientID: "a") }
        }
    }

    @Test func phoneNumbersAndAddressesAreChecked() throws {
        func country(_ text: String) -> PhoneNumber.Country? { PhoneNumber.Country.matching(text).first }
        #expect(
            ["uk", "cote", "+39"].map { country($0)?.code } == ["GB", "CI", "IT"]
                && PhoneNumber.Country.matching("").count > 240)
        #expect(
            try [("07911 123456", "gb"), ("02 1234 5678", "it"), ("+١٢٠١٥٥٥٠١٢٣", "de")].map {
                try PhoneNumber($0, in: country($1)).e164
            } == ["+447911123456", "+390212345678", "+12015550123"])
        #expect(try !PhoneNumber("+15551234567").isKnownToBeValid)
        for text in ["", "12", "07911 123456", "+44 CALL ME NOW"] {
            #expect(throws: Auth0Error.self) { try PhoneNumber(text) }
        }
        for text in ["a", "a@b", "@b.c", "a@b..c", "a b@c.d", "a@b.c\nBcc: d", "a@b.c,d"] {
            #expect(throws: Auth0Error.self) { try Enrolment.Target.email(text) }
        }
    }

    @Test func aTenantGetsNoPasskeyForAnotherSite() throws {
        func step(_ rpID: String) -> Enrolment.Step? {
            let answer: JSON = [
                "auth_session": "a", "authn_params_public_key": ["rp": ["id": rpID] as JSON] as JSON,
            ]
            return try? Enrolment(
                .passkey, answer: answer, location: "https://x/passkey%7Cnew",
                tenant: Tenant(domain: "login.example.com", clientID: "a")
            ).step
        }
        #expect(
            ["example.com", "login.example.com", "bank.example", "com", "ample.com"].map { step($0) != nil }
                == [true, true, false, false, false])
    }

    @Test func anIDTokenMustBeRightInEveryClaim() throws {
        let (key, other) = try (SigningKey(generating: .rs256), SigningKey(generating: .rs256))
        let parts = try key.publicComponents().map(Base64.encodeForURL)
        func fault(header: JSON = [:], _ changes: JSON = [:], signer: SigningKey? = nil) throws -> String? {
            let claims: JSON = [
                "iss": "https://a/", "sub": "me", "aud": "app", "iat": 900, "exp": 950, "nonce": "n",
            ]
            let signed = [(["alg": "RS256", "kid": "k"] as JSON).merging(header), claims.merging(changes)].map
            { Base64.encodeForURL(Array($0.text.utf8)) }.joined(separator: ".")
            let token = try IDToken(
                signed + "." + Base64.encodeForURL((signer ?? key).sign(Array(signed.utf8))))
            return errorMessage {
                try token.claims(
                    signedBy: [["kty": "RSA", "kid": "k", "n": parts[0], "e": parts[1]]],
                    issuer: "https://a/", clientID: "app", nonce: "n", clock: WallClock { 1000 })
            }
        }
        #expect(try fault() == nil && fault(["aud": ["app", "b"], "azp": "app"]) == nil)
        #expect(
            try [
                fault(header: ["alg": "none"]), fault(header: ["alg": "HS256"]), fault(header: ["kid": "x"]),
                fault(signer: other),
            ].allSatisfy { $0 != nil })
        let changes: [JSON] = [
            ["iss": "https://a"], ["sub": nil], ["aud": "b"], ["aud": ["app", "b"]], ["exp": 939],
            ["exp": nil], ["iat": nil], ["nonce": "m"], ["nonce": nil],
        ]
        for change in changes { #expect(try fault(change) != nil, "\(change.text)") }
    }
}
