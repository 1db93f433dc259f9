import FobWebAuthn
import Foundation
import Testing

/// The code blocks of FobWebAuthn's getting-started article, word for word.
struct WebAuthnExamples {
    private let myAuthenticator = DeviceAuthenticator(device: FixedDevice())
    private let siteURL: URL

    init() throws { siteURL = try #require(URL(string: "https://example.org")) }

    @Test func signingIn() async throws {
        let optionsFromServer = Data(#"{"challenge": "AQ"}"#.utf8)

        let client = WebAuthnClient(authenticator: myAuthenticator)
        let options = try JSONDecoder().decode(
            PublicKeyCredentialRequestOptions.self, from: optionsFromServer)
        let credential = try await client.get(options, origin: siteURL)
        let bodyForServer = try JSONEncoder().encode(credential)

        #expect(String(decoding: bodyForServer, as: UTF8.self).contains(#""rawId":"Bw""#))
    }

    func register(client: WebAuthnClient, userHandle: Data, challengeFromServer: Data) async throws -> Data {
        var options = PublicKeyCredentialCreationOptions(
            relyingParty: RelyingPartyEntity(id: "example.com", name: "Example"),
            user: UserEntity(id: userHandle, name: "me@example.com"), challenge: challengeFromServer)
        options.residentKey = .required
        let credential = try await client.create(options, origin: siteURL)
        return credential.id
    }

    func registerIfNew(client: WebAuthnClient, options: PublicKeyCredentialCreationOptions) async throws
        -> RegistrationCredential?
    {
        do {
            return try await client.create(options, origin: siteURL)
        } catch let error where error.code == .alreadyRegistered {
            return nil
        }
    }
}

struct DeviceAuthenticator: Authenticator {
    let device: any MyDevice

    func makeCredential(_ request: RegistrationRequest) async throws -> Attestation {
        throw WebAuthnError(.notSupported, message: "This device cannot create passkeys.")
    }

    func getAssertion(_ request: AuthenticationRequest) async throws -> Assertion {
        let data = try await device.confirmUser(for: request.relyingPartyID)
        let signature = try await device.sign(data + request.clientDataHash)
        return Assertion(
            credentialID: device.credentialID, authenticatorData: data, signature: signature,
            attachment: .crossPlatform)
    }
}

protocol MyDevice: Sendable {
    var credentialID: Data { get }
    func confirmUser(for relyingPartyID: String) async throws -> Data
    func sign(_ message: Data) async throws -> Data
}

private struct FixedDevice: MyDevice {
    let credentialID = Data([7])

    /// The SHA-256 hash of `example.org`, the flag for user presence, and a counter of 0.
    func confirmUser(for relyingPartyID: String) throws -> Data {
        try #require(Data(base64Encoded: "v6vDdDKViwYzYNOtZGHJxHNa5/jt1GWSpeDwFFKy5LU=")) + [1, 0, 0, 0, 0]
    }

    func sign(_ message: Data) -> Data { message }
}
