import FobWebAuthn
import Foundation
import Testing

/// Drives the client with an authenticator of its own. This target has no package access, so it uses only public API.
struct WebAuthnClientTests {
    private let origin: URL
    private let authenticator = FakeAuthenticator()
    private var client: WebAuthnClient { WebAuthnClient(authenticator: authenticator) }

    private let creation = PublicKeyCredentialCreationOptions(
        relyingParty: RelyingPartyEntity(id: "example.org", name: "Example"),
        user: UserEntity(id: FakeAuthenticator.userHandle, name: "me"), challenge: Data([0xFB, 0xFF]),
        algorithms: [.ed25519])
    private let request = PublicKeyCredentialRequestOptions(
        challenge: Data([0xFB, 0xFF]), relyingPartyID: "example.org")

    init() throws { origin = try #require(URL(string: "https://login.example.org/sign-in?next=home")) }

    private func errorCode(of body: () async throws -> Any) async -> WebAuthnError.Code? {
        await #expect(throws: WebAuthnError.self) { _ = try await body() }?.code
    }

    @Test func registeringPassesCheckedOptionsToTheAuthenticator() async throws {
        _ = try await client.create(creation, origin: origin)
        let seen = try #require(await authenticator.registrations.first)
        #expect(seen.relyingPartyID == "example.org")
        #expect(seen.origin == "https://login.example.org")
        #expect(seen.user == creation.user)
        #expect(seen.algorithms == [.ed25519])
        #expect(seen.clientDataHash.count == 32)
    }

    @Test func registeringReturnsTheAuthenticatorsCredential() async throws {
        var options = creation
        options.wantsCredentialProperties = true
        let credential = try await client.create(options, origin: origin)
        #expect(credential.id == FakeAuthenticator.credentialID)
        #expect(credential.algorithm == .ed25519)
        #expect(credential.publicKey?.suffix(32) == Data(repeating: 7, count: 32))
        #expect(credential.transports == ["internal"])
        #expect(credential.extensionResults.isDiscoverable ?? false)
    }

    @Test func signingInBindsTheChallengeAndTheOrigin() async throws {
        let credential = try await client.get(request, origin: origin)
        #expect(
            String(decoding: credential.clientDataJSON, as: UTF8.self)
                == #"{"type":"webauthn.get","challenge":"-_8","origin":"https://login.example.org","crossOrigin":false}"#
        )
        #expect(credential.signature == FakeAuthenticator.signature)
        #expect(credential.userHandle == FakeAuthenticator.userHandle)
    }

    @Test(arguments: [(AttestationConveyance.none, "none"), (.direct, "packed")])
    func theStatementIsPassedOnOnlyIfTheSiteAsks(conveyance: AttestationConveyance, format: String)
        async throws
    {
        var options = creation
        options.attestation = conveyance
        let object = try await client.create(options, origin: origin).attestationObject
        #expect(object.dropFirst(6).starts(with: format.utf8))
    }

    @Test func theJSONMethodsAgreeWithTheTypedOnes() async throws {
        func text(_ value: some Encodable) throws -> String {
            String(decoding: try JSONEncoder().encode(value), as: UTF8.self)
        }
        let created = try await client.create(json: text(creation), origin: "https://login.example.org")
        let typedCreated = try await client.create(creation, origin: origin)
        #expect(
            try JSONDecoder().decode(RegistrationCredential.self, from: Data(created.utf8)) == typedCreated)

        let signed = try await client.get(json: text(request), origin: "https://login.example.org")
        let typedSigned = try await client.get(request, origin: origin)
        #expect(
            try JSONDecoder().decode(AuthenticationCredential.self, from: Data(signed.utf8)) == typedSigned)
    }

    @Test(arguments: ["http://example.org", "https://127.0.0.1"])
    func anUnsuitableOriginNeverReachesTheAuthenticator(address: String) async throws {
        let origin = try #require(URL(string: address))
        #expect(await errorCode { try await client.get(request, origin: origin) } == .security)
        #expect(await authenticator.signIns.isEmpty)
    }

    @Test func aPublicSuffixIsNotARelyingPartyID() async {
        var options = request
        options.relyingPartyID = "org"
        #expect(await errorCode { try await client.get(options, origin: origin) } == .security)
    }

    @Test func typedOptionsHaveTheSameLimitsAsJSON() async {
        var options = creation
        options.user.id = Data(count: 65)
        #expect(await errorCode { try await client.create(options, origin: origin) } == .invalidOptions)
    }

    @Test func anAnswerForAnotherSiteIsRejected() async {
        var options = request
        options.relyingPartyID = "login.example.org"
        #expect(await errorCode { try await client.get(options, origin: origin) } == .notAllowed)
    }

    @Test func anAnswerWithAnotherCredentialIsRejected() async {
        var options = request
        options.allowCredentials = [PublicKeyCredentialDescriptor(id: Data([5]))]
        #expect(await errorCode { try await client.get(options, origin: origin) } == .notAllowed)
    }

    @Test func anAnswerWithAnotherAlgorithmIsRejected() async {
        var options = creation
        options.algorithms = [.es256]
        #expect(await errorCode { try await client.create(options, origin: origin) } == .notAllowed)
    }

    @Test func anAnswerWithoutUserPresenceIsRejected() async {
        let client = WebAuthnClient(authenticator: FakeAuthenticator(flags: 0))
        #expect(await errorCode { try await client.get(request, origin: origin) } == .notAllowed)
    }

    @Test func requiredVerificationNeedsTheVerifiedFlag() async throws {
        var options = request
        options.userVerification = .required
        #expect(await errorCode { try await client.get(options, origin: origin) } == .notAllowed)

        let verifying = FakeAuthenticator(
            flags: FakeAuthenticator.userPresent | FakeAuthenticator.userVerified)
        let credential = try await WebAuthnClient(authenticator: verifying).get(options, origin: origin)
        #expect(credential.id == FakeAuthenticator.credentialID)
    }

    @Test func anAuthenticatorChoosesTheErrorThatTheSiteSees() async {
        let thrown = WebAuthnError(.alreadyRegistered, message: "You already have one.")
        let client = WebAuthnClient(authenticator: FakeAuthenticator { throw thrown })
        let error = await #expect(throws: thrown) { try await client.create(creation, origin: origin) }
        #expect(thrown.name == "InvalidStateError")
        #expect(error?.localizedDescription == "You already have one.")
    }

    @Test func anyOtherErrorBecomesNotAllowed() async {
        struct Broken: Error {}
        let client = WebAuthnClient(authenticator: FakeAuthenticator { throw Broken() })
        #expect(await errorCode { try await client.get(request, origin: origin) } == .notAllowed)
    }

    @Test func cancelingTheTaskCancelsTheAuthenticator() async {
        let (started, startedContinuation) = AsyncStream.makeStream(of: Void.self)
        let waiting = FakeAuthenticator {
            startedContinuation.yield()
            try await Task.sleep(for: .seconds(600))
        }
        let task = Task { try await WebAuthnClient(authenticator: waiting).get(request, origin: origin) }
        for await _ in started { break }
        task.cancel()
        #expect(await errorCode { try await task.value } == .aborted)
    }

    @Test(arguments: [(1, 10), (60, 60), (9999, 600)])
    func theTimeoutIsClamped(requested: Int, expected: Int) async throws {
        var options = request
        options.timeout = .seconds(requested)
        _ = try await client.get(options, origin: origin)
        #expect(await authenticator.signIns.first?.timeout == .seconds(expected))
    }
}
