import FobLinux
import FobSession
import FobText
import FobWebAuthn

/// The authenticator that holds passkeys in the user's Fob vault, and offers a security key as the alternative.
///
/// It asks for consent before every registration and sign-in. If the user has no vault, it offers only security keys.
/// It uses a vault that is already unlocked. A passphrase that is typed in your program unlocks it for one request.
public struct VaultAuthenticator: Authenticator {
    private let environment: Environment
    private let ask: @Sendable (PasskeyClient.Prompt) async -> PasskeyClient.Answer?

    /// Creates an authenticator that asks the user through your interface.
    ///
    /// - Parameter ask: Shows a prompt until the user answers or its task is canceled. It returns `nil` to cancel.
    public init(ask: @escaping @Sendable (PasskeyClient.Prompt) async -> PasskeyClient.Answer?) {
        self.init(environment: .current, ask: ask)
    }

    package init(
        environment: Environment,
        ask: @escaping @Sendable (PasskeyClient.Prompt) async -> PasskeyClient.Answer?
    ) {
        self.environment = environment
        self.ask = ask
    }

    /// Creates a passkey in the vault or on a security key, as the user chooses. It throws `WebAuthnError`.
    public func makeCredential(_ request: RegistrationRequest) async throws -> Attestation {
        try Self.checkIsForSite(rpID: request.relyingPartyID, appID: nil)
        return try await run { try $0.makeCredential(request) }
    }

    /// Signs with a passkey in the vault or on a security key, as the user chooses. It throws `WebAuthnError`.
    public func getAssertion(_ request: AuthenticationRequest) async throws -> Assertion {
        try Self.checkIsForSite(rpID: request.relyingPartyID, appID: request.appID)
        return try await run { try $0.getAssertion(request) }
    }

    /// A caller can skip the client and its checks, and must not reach the credential that unlocks the vault.
    private static func checkIsForSite(rpID: String, appID: String?) throws {
        let hasValidAppID = appID.map { StrictURL($0)?.scheme == "https" } ?? true
        guard rpID.isDomainName, hasValidAppID else {
            throw WebAuthnError(
                .security, message: "The RP ID must be a domain name, and an AppID must be an https URL.")
        }
    }

    private func run<Value: Sendable>(_ work: @escaping @Sendable (AuthenticatorChooser) throws -> Value)
        async throws -> Value
    {
        let result = await Cancellation.run { cancellation in
            Result {
                let ceremony = try PasskeyCeremony(
                    until: cancellation, environment: environment, agentAccess: .askOnly, canConverse: false
                ) { await ask(PasskeyClient.Prompt($0))?.dialogAnswer }
                return try work(AuthenticatorChooser(ceremony: ceremony))
            }
        }
        return try result.mapError { WebAuthnError($0) }.get()
    }
}
