import FobAuth0
import FobText
import Testing

struct InputTests {
    @Test func theAudienceFollowsTheDomain() throws {
        #expect(
            try Tenant(domain: " https://A.eu.auth0.com/ ", clientID: "a").audience
                == "https://a.eu.auth0.com/me/")
    }

    @Test(arguments: [
        ("a.example", "https://a.example"), ("127.0.0.1:1", "http://127.0.0.1:1"),
        ("https://localhost", "https://localhost"), ("[::1]:8/a~b/", "http://[::1]:8/a~b"),
    ])
    func onlyLoopbackDefaultsToPlainHTTP(domain: String, address: String) throws {
        #expect(try Tenant(domain: domain, clientID: "a").address == address)
    }

    @Test(arguments: ["", "http://a.example", "me@a.example", "a.example?b", "ftp://a.example", "a b"])
    func aBadDomainIsRejected(domain: String) {
        #expect(throws: Auth0Error.self) { try Tenant(domain: domain, clientID: "a") }
    }

    @Test(arguments: [("uk", "GB"), ("cote", "CI"), ("+39", "IT")])
    func aCountryIsFoundByNameOrCode(text: String, code: String) {
        #expect(PhoneNumber.Country.matching(text).first?.code == code)
    }

    @Test func anEmptySearchFindsEveryCountry() { #expect(PhoneNumber.Country.matching("").count > 240) }

    @Test(arguments: [
        ("07911 123456", "gb", "+447911123456"), ("02 1234 5678", "it", "+390212345678"),
        ("+١٢٠١٥٥٥٠١٢٣", "de", "+12015550123"),
    ])
    func aPhoneNumberIsNormalized(text: String, country: String, e164: String) throws {
        #expect(try PhoneNumber(text, in: PhoneNumber.Country.matching(country).first).e164 == e164)
    }

    @Test func aNumberOutsideEveryPlanIsAcceptedWithDoubt() throws {
        #expect(try !PhoneNumber("+15551234567").isKnownToBeValid)
    }

    @Test(arguments: ["", "12", "07911 123456", "+44 CALL ME NOW"])
    func aBadPhoneNumberIsRejected(text: String) {
        #expect(throws: Auth0Error.self) { try PhoneNumber(text) }
    }

    @Test(arguments: ["a", "a@b", "@b.c", "a@b..c", "a b@c.d", "a@b.c\nBcc: d", "a@b.c,d"])
    func aBadEmailAddressIsRejected(text: String) {
        #expect(throws: Auth0Error.self) { try Enrolment.Target.email(text) }
    }

    @Test(arguments: [
        ("example.com", true), ("login.example.com", true), ("bank.example", false), ("com", false),
        ("ample.com", false),
    ])
    func aTenantGetsPasskeysOnlyForItsOwnDomains(relyingParty: String, isAllowed: Bool) throws {
        let response: JSON = [
            "auth_session": "a", "authn_params_public_key": ["rp": ["id": relyingParty] as JSON] as JSON,
        ]
        let tenant = try Tenant(domain: "login.example.com", clientID: "a")
        let enrollment = try? Enrolment(
            .passkey, response: response, location: "https://x/passkey%7Cnew", tenant: tenant)
        #expect((enrollment != nil) == isAllowed)
    }
}
