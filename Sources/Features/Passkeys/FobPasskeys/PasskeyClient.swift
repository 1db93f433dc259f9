import FobLinux
import FobWebAuthn

/// A WebAuthn client for security keys, and for the user's Fob vault if they have one.
///
/// Options and credentials are WebAuthn's JSON: what `PublicKeyCredential.parseCreationOptionsFromJSON` takes and
/// `toJSON()` gives. Canceling the task dismisses any prompt, and ends a key's wait for a touch.
///
/// ```swift
/// let client = PasskeyClient { prompt in await myWindow.show(prompt) }
/// let credential = try await client.get(optionsJSON, origin: "https://example.com")
/// ```
///
/// For typed options and credentials, give a ``VaultAuthenticator`` to a `WebAuthnClient` instead.
public struct PasskeyClient: Sendable {
    private let client: WebAuthnClient

    /// Creates a client that asks the user through your interface.
    ///
    /// - Parameter ask: Shows a prompt until the user answers or its task is canceled. It returns `nil` to cancel.
    public init(ask: @escaping @Sendable (Prompt) async -> Answer?) {
        self.init(environment: .current, ask: ask)
    }

    package init(environment: Environment, ask: @escaping @Sendable (Prompt) async -> Answer?) {
        client = WebAuthnClient(authenticator: VaultAuthenticator(environment: environment, ask: ask))
    }

    /// Registers a passkey.
    ///
    /// - Parameters:
    ///   - options: The site's creation options, as JSON.
    ///   - origin: The site that asks. You vouch for it, so never take it from what a page says.
    /// - Returns: The new credential, as JSON for the site's server.
    public func create(_ options: String, origin: String) async throws(WebAuthnError) -> String {
        try await client.create(json: options, origin: origin)
    }

    /// Signs in with a passkey.
    ///
    /// - Parameters:
    ///   - options: The site's request options, as JSON.
    ///   - origin: The site that asks. You vouch for it, so never take it from what a page says.
    /// - Returns: The signed credential, as JSON for the site's server.
    public func get(_ options: String, origin: String) async throws(WebAuthnError) -> String {
        try await client.get(json: options, origin: origin)
    }
}
