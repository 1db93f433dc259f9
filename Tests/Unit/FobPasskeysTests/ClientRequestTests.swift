import FobLinux
import FobText
import FobWebAuthn
import Testing

/// What the client makes of a site's options, as its authenticator sees it.
struct ClientRequestTests {
    private struct Seen: Error {
        let request: AuthenticationRequest
    }

    private struct Observer: BlockingAuthenticator {
        func makeCredential(_ request: RegistrationRequest) throws -> Attestation {
            throw CancellationError()
        }
        func getAssertion(_ request: AuthenticationRequest) throws -> Assertion {
            throw Seen(request: request)
        }
    }

    private func request(_ members: JSON, from caller: Caller = Caller(origin: "https://example.org")) throws
        -> AuthenticationRequest?
    {
        let client = BlockingClient(authenticator: Observer(), until: Cancellation())
        do {
            _ = try client.get(.root(members.adding(["challenge": ""])), from: caller)
            return nil
        } catch let seen as Seen {
            return seen.request
        }
    }

    @Test(
        arguments: [
            ([["usb"]], ["security-key"], true), ([["nfc"], ["hybrid"]], [], true),
            ([], ["new", "hybrid"], true),
            ([["internal", "usb"]], ["security-key"], false), ([["nfc"], []], [], false),
            ([["usb"]], [], false),
            ([], ["client-device", "security-key"], false),
        ] as [([[String]], [String], Bool)])
    func transportsAndHintsSayWhereThePasskeyIs(transports: [[String]], hints: [String], isElsewhere: Bool)
        throws
    {
        let allowed = transports.map { ["type": "public-key", "id": "AQ", "transports": $0] as JSON }
        #expect(
            try request(["allowCredentials": allowed, "hints": hints])?.expectsOtherDevice == isElsewhere)
    }

    @Test func onlyGoogleMayUseItsAppID() throws {
        let appID = "https://www.gstatic.com/securitykey/origins.json"
        let options: JSON = ["extensions": ["appid": appID] as JSON]
        #expect(try request(options, from: Caller(origin: "https://accounts.google.com"))?.appID == appID)
        #expect(throws: WebAuthnError.self) { try request(options) }
    }

    @Test func theCallerFetchesRelatedOrigins() throws {
        var caller = Caller(origin: "https://example.de")
        caller.fetchRelatedOrigins = { rpID, _ in
            rpID == "example.org" ? Array(#"{"origins": ["https://example.de"]}"#.utf8) : nil
        }
        #expect(try request(["rpId": "example.org"], from: caller)?.relyingPartyID == "example.org")
        #expect(throws: WebAuthnError.self) { try request(["rpId": "example.net"], from: caller) }
    }

    @Test(arguments: [("https://shop.example:8", "https://shop.example:8"), ("\"}", "null")])
    func aFramesClientDataNamesTheTopOrigin(topOrigin: String, written: String) throws {
        let data = try WebOrigin("https://example.org").clientData(
            type: "t", challenge: [], topOrigin: topOrigin)
        #expect(
            String(decoding: data, as: UTF8.self).hasSuffix(#""crossOrigin":true,"topOrigin":"\#(written)"}"#)
        )
    }
}
