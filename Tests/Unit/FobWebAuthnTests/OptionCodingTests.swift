import FobWebAuthn
import Foundation
import Testing

struct OptionCodingTests {
    private func decode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
        try JSONDecoder().decode(type, from: Data(json.utf8))
    }

    private func roundTrip<Value: Codable>(_ value: Value) throws -> Value {
        try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(value))
    }

    @Test func creationOptionsDecodeFromAServersJSON() throws {
        let options = try decode(
            PublicKeyCredentialCreationOptions.self,
            """
            {"publicKey": {"rp": {"name": "Example"}, "user": {"id": "AQ", "name": "me", "displayName": "Me"},
             "challenge": "-_8", "pubKeyCredParams": [{"type": "public-key", "alg": -7}], "timeout": 60000,
             "authenticatorSelection": {"requireResidentKey": true, "userVerification": "unheard of"}}}
            """)
        #expect(options.user == UserEntity(id: Data([1]), name: "me", displayName: "Me"))
        #expect(options.challenge == Data([0xFB, 0xFF]))
        #expect(options.algorithms == [.es256])
        #expect(options.timeout == .seconds(60))
        #expect(options.residentKey == .required)
        #expect(options.userVerification == .preferred)
    }

    @Test func everyCreationOptionSurvivesCoding() throws {
        var options = PublicKeyCredentialCreationOptions(
            relyingParty: RelyingPartyEntity(id: "example.org", name: "Example"),
            user: UserEntity(id: Data([1]), name: "me", displayName: "Me"), challenge: Data([2]),
            algorithms: [.ed25519, .rs256])
        options.timeout = .seconds(30)
        options.excludeCredentials = [PublicKeyCredentialDescriptor(id: Data([3]), transports: ["usb"])]
        options.authenticatorAttachment = .crossPlatform
        options.residentKey = .preferred
        options.userVerification = .required
        options.hints = ["security-key"]
        options.attestation = .direct
        options.wantsCredentialProperties = true
        options.prf = PRFInputs(eval: PRFInputs.Values(first: Data([4]), second: Data([5])))
        #expect(try roundTrip(options) == options)
    }

    @Test func everyRequestOptionSurvivesCoding() throws {
        var options = PublicKeyCredentialRequestOptions(
            challenge: Data([1]), relyingPartyID: "example.org",
            allowCredentials: [PublicKeyCredentialDescriptor(id: Data([2]))])
        options.timeout = .seconds(30)
        options.userVerification = .discouraged
        options.hints = ["client-device"]
        options.prf = PRFInputs(evalByCredential: [Data([2]): PRFInputs.Values(first: Data([3]))])
        options.appID = "https://example.org/u2f.json"
        #expect(try roundTrip(options) == options)
    }

    @Test func credentialsSurviveCoding() throws {
        var registration = RegistrationCredential(
            id: Data([1]), clientDataJSON: Data([2]), attestationObject: Data([3]),
            authenticatorData: Data([4]),
            algorithm: .es256)
        registration.extensionResults.prf = ExtensionResults.PRF(isEnabled: true)
        #expect(try roundTrip(registration) == registration)

        var signIn = AuthenticationCredential(
            id: Data([1]), clientDataJSON: Data([2]), authenticatorData: Data([3]), signature: Data([4]))
        signIn.extensionResults.usedAppID = false
        #expect(try roundTrip(signIn) == signIn)
    }

    @Test(arguments: ["{}", #"{"challenge": "a+b/"}"#, "[]"])
    func malformedOptionsAreADecodingError(json: String) {
        #expect(throws: DecodingError.self) { try decode(PublicKeyCredentialRequestOptions.self, json) }
    }
}
