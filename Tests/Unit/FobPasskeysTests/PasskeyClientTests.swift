import FobPasskeys
import FobVault
import FoundationEssentials
import Testing

struct PasskeyClientTests {
    private let user: ConsentingUser

    init() throws { user = try ConsentingUser() }

    @Test func theUserIsAskedBeforeAPasskeyIsCreated() async throws {
        try await confirmation { wasAsked in
            let client = PasskeyClient(environment: try user.environment()) { prompt in
                #expect(prompt.text.contains(ConsentingUser.origin))
                #expect(prompt.choices == ["Create", "Use a Security Key"])
                wasAsked()
                return .choice(0)
            }
            let credential = try await client.create(
                ConsentingUser.creationOptions, origin: ConsentingUser.origin)
            #expect(credential.contains("attestationObject"))
        }
        #expect(try user.passkeys.count == 1)
    }

    @Test func decliningCreatesNothing() async throws {
        let client = PasskeyClient(environment: try user.environment()) { _ in nil }
        let error = await #expect(throws: WebAuthnError.self) {
            try await client.create(ConsentingUser.creationOptions, origin: ConsentingUser.origin)
        }
        #expect(error?.code == .notAllowed)
        #expect(try user.passkeys.isEmpty)
    }

    @Test func cancelingTheTaskDismissesThePromptAndCreatesNothing() async throws {
        let (shown, shownContinuation) = AsyncStream.makeStream(of: Void.self)
        let client = PasskeyClient(environment: try user.environment()) { _ in
            shownContinuation.yield()
            try? await Task.sleep(for: .seconds(600))
            return .choice(0)
        }
        let task = Task {
            try await client.create(ConsentingUser.creationOptions, origin: ConsentingUser.origin)
        }
        for await _ in shown { break }
        task.cancel()
        let error = await #expect(throws: WebAuthnError.self) { try await task.value }
        #expect(error?.name == "AbortError")
        #expect(try user.passkeys.isEmpty)
    }

    @Test func theVaultServesTypedOptions() async throws {
        let client = WebAuthnClient(
            authenticator: VaultAuthenticator(environment: try user.environment()) { _ in .choice(0) })
        let origin = try #require(URL(string: ConsentingUser.origin))
        let inputs = PRFInputs(eval: PRFInputs.Values(first: Data([1])))
        var creation = PublicKeyCredentialCreationOptions(
            relyingParty: RelyingPartyEntity(name: "Example"), user: UserEntity(id: Data([7]), name: "me"),
            challenge: Data([2]))
        creation.residentKey = .required
        creation.prf = inputs
        let created = try await client.create(creation, origin: origin)

        var request = PublicKeyCredentialRequestOptions(challenge: Data([3]))
        request.prf = inputs
        let signed = try await client.get(request, origin: origin)
        #expect(signed.id == created.id)
        #expect(signed.userHandle == Data([7]))
        #expect(signed.extensionResults.prf?.outputs.count == 1)
        #expect(signed.extensionResults.prf?.outputs == created.extensionResults.prf?.outputs)
    }

    @Test(arguments: [("fob:vault", nil), ("example.org", "fob:vault")])
    func theCredentialThatUnlocksTheVaultIsOutOfReach(rpID: String, appID: String?) async throws {
        let authenticator = VaultAuthenticator(environment: try user.environment()) { _ in
            Issue.record("The user was asked.")
            return nil
        }
        var request = AuthenticationRequest(relyingPartyID: rpID, clientDataHash: Data(count: 32))
        request.appID = appID
        let error = await #expect(throws: WebAuthnError.self) {
            try await authenticator.getAssertion(request)
        }
        #expect(error?.code == .security)
    }
}
