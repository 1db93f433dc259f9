import FobLinux
import FobText
import FoundationEssentials

/// Does a browser's part in WebAuthn, between a site and an ``Authenticator``.
///
/// The client checks the site's options, checks that the origin may use the relying party's ID, writes the client
/// data, enforces the timeout and checks the authenticator's answer. It shows nothing to the user.
///
/// The origin is the defense against phishing, and you vouch for it. Take it from the connection or the web view,
/// never from what a page says.
public struct WebAuthnClient: Sendable {
    private let authenticator: any Authenticator

    /// Creates a client that passes every request to this authenticator.
    public init(authenticator: any Authenticator) { self.authenticator = authenticator }

    /// Registers a credential.
    ///
    /// - Parameters:
    ///   - options: The options from the site's server.
    ///   - origin: The site that asks. Only the URL's scheme, host and port count.
    public func create(_ options: PublicKeyCredentialCreationOptions, origin: URL) async throws(WebAuthnError)
        -> RegistrationCredential
    {
        // Typed options go through the reader too, because the limits are checked there.
        try await mappingErrors { try await create(.root(options.json), origin: origin.originText) }
    }

    /// Signs in with a credential.
    ///
    /// - Parameters:
    ///   - options: The options from the site's server.
    ///   - origin: The site that asks. Only the URL's scheme, host and port count.
    public func get(_ options: PublicKeyCredentialRequestOptions, origin: URL) async throws(WebAuthnError)
        -> AuthenticationCredential
    {
        try await mappingErrors { try await get(.root(options.json), origin: origin.originText) }
    }

    /// Registers a credential, from JSON to JSON.
    ///
    /// - Parameters:
    ///   - options: The JSON that `PublicKeyCredential.parseCreationOptionsFromJSON` takes.
    ///   - origin: The site that asks, such as `https://example.com`.
    /// - Returns: The JSON that the credential's `toJSON()` gives in a browser.
    public func create(json options: String, origin: String) async throws(WebAuthnError) -> String {
        try await mappingErrors { try await create(.root(Array(options.utf8)), origin: origin).json.text }
    }

    /// Signs in with a credential, from JSON to JSON.
    ///
    /// - Parameters:
    ///   - options: The JSON that `PublicKeyCredential.parseRequestOptionsFromJSON` takes.
    ///   - origin: The site that asks, such as `https://example.com`.
    /// - Returns: The JSON that the credential's `toJSON()` gives in a browser.
    public func get(json options: String, origin: String) async throws(WebAuthnError) -> String {
        try await mappingErrors { try await get(.root(Array(options.utf8)), origin: origin).json.text }
    }

    private func create(_ reader: OptionReader, origin: String) async throws -> RegistrationCredential {
        let options = try PublicKeyCredentialCreationOptions(reader)
        return try await withTimeLimit(ceremonyTimeout(requested: options.timeout)) {
            let ceremony = try await Cancellation.run { cancellation in
                Result {
                    try RegistrationCeremony(options, from: Caller(origin: origin), until: cancellation)
                }
            }.get()
            try Task.checkCancellation()
            return try await ceremony.credential(from: authenticator.makeCredential(ceremony.request))
        }
    }

    private func get(_ reader: OptionReader, origin: String) async throws -> AuthenticationCredential {
        let options = try PublicKeyCredentialRequestOptions(reader)
        return try await withTimeLimit(ceremonyTimeout(requested: options.timeout)) {
            let ceremony = try await Cancellation.run { cancellation in
                Result {
                    try AuthenticationCeremony(options, from: Caller(origin: origin), until: cancellation)
                }
            }.get()
            try Task.checkCancellation()
            return try await ceremony.credential(from: authenticator.getAssertion(ceremony.request))
        }
    }

    /// Runs `work`, and throws `CancellationError` if the time runs out first.
    private func withTimeLimit<Value: Sendable>(
        _ timeout: Duration, _ work: @escaping @Sendable () async throws -> Value
    ) async throws -> Value {
        try await withThrowingTaskGroup(of: Value.self) { group in
            defer { group.cancelAll() }
            group.addTask(operation: work)
            group.addTask {
                try await Task.sleep(for: timeout)
                throw CancellationError()
            }
            guard let value = try await group.next() else { throw CancellationError() }
            return value
        }
    }

    /// Once the caller's task is canceled, the outcome is `AbortError`, whatever `work` gave.
    private func mappingErrors<Value>(_ work: () async throws -> Value) async throws(WebAuthnError) -> Value {
        do {
            let value = try await work()
            try Task.checkCancellation()
            return value
        } catch {
            throw Task.isCancelled
                ? WebAuthnError(.aborted, message: "The request was canceled.") : WebAuthnError(error)
        }
    }
}

extension URL {
    /// A URL that has no web origin is passed on whole, so that ``WebOrigin`` rejects it.
    fileprivate var originText: String {
        guard let url = StrictURL(absoluteString), url.isWeb else { return absoluteString }
        return url.origin
    }
}
