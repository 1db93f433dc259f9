import FobText

/// The authentication methods of the user who is logged in, through Auth0's My Account API.
///
/// Auth0 allows only a few requests a minute, so each list is fetched once and then updated from each change.
/// Every error is an ``Auth0Error``.
public actor MyAccount: AccountOperations {
    /// The tenant that the account is at.
    public nonisolated let tenant: Tenant
    package private(set) var cachedFactors: [Factor]?
    package private(set) var cachedMethods: [AuthenticationMethod]?
    private var api: MyAccountAPI
    /// The paths of the changes that got no response, and so may have been made.
    private var pathsWithUnknownOutcome: Set<String> = []

    private static let methodsPath = "/authentication-methods"

    /// Makes a client that gets its access tokens from `tokens`.
    public init(_ tenant: Tenant, tokens: any TokenProvider) {
        self.tenant = tenant
        self.api = MyAccountAPI(client: TenantClient(tenant), tokens: tokens)
    }

    /// Makes a client that sends its requests through `transport` instead of libcurl.
    public init(_ tenant: Tenant, tokens: any TokenProvider, transport: any HTTPTransport) {
        self.tenant = tenant
        self.api = MyAccountAPI(client: TenantClient(tenant, transport: transport), tokens: tokens)
    }

    package init(
        _ tenant: Tenant, tokens: any TokenProvider, cachedFactors: [Factor]?,
        cachedMethods: [AuthenticationMethod]?
    ) {
        self.tenant = tenant
        self.api = MyAccountAPI(client: TenantClient(tenant), tokens: tokens)
        self.cachedFactors = cachedFactors
        self.cachedMethods = cachedMethods
    }

    /// Calls `observer` with true when the user is sent to the login page, and with false when that ends.
    package func observeLogins(_ observer: @escaping @Sendable (Bool) -> Void) {
        api.loginObserver = observer
    }

    /// Has the token provider log the user in.
    public func logIn() async throws {
        try await api.logIn()
        clearCache()
    }

    /// The factors that the user may enroll. A tenant that does not list them is taken to allow all.
    public func factors() async throws -> [Factor] { try await factors(allowsStepUp: true) }

    /// The factors, or `nil` if fetching them would need a step-up. This is for hints, which are not worth a login.
    package func factorsWithoutStepUp() async throws -> [Factor]? {
        do {
            return try await factors(allowsStepUp: false)
        } catch let error as Auth0Error where error.kind == .mfaRequired {
            return nil
        }
    }

    private func factors(allowsStepUp: Bool) async throws -> [Factor] {
        if let cachedFactors { return cachedFactors }
        let factors: [Factor]
        do {
            let response = try await send(
                "GET", "/factors", scope: Scope.readFactors, allowsStepUp: allowsStepUp)
            factors = try Self.list("factors", in: response).compactMap {
                $0["type"].string.nonBlank.map(Factor.init)
            }
        } catch let error as Auth0Error where error.kind == .forbidden || error.kind == .notFound {
            factors = Factor.enrollable
        }
        cachedFactors = factors
        return factors
    }

    /// The user's methods, including enrollments that were never finished.
    ///
    /// - Parameter refreshing: Whether to fetch the list even if it is cached.
    public func methods(refreshing: Bool = false) async throws -> [AuthenticationMethod] {
        if let cachedMethods, !refreshing { return cachedMethods }
        let response = try await send("GET", Self.methodsPath, scope: Scope.readMethods)
        let methods = try Self.list("authentication_methods", in: response).compactMap {
            AuthenticationMethod($0)
        }
        cachedMethods = methods
        return methods
    }

    /// Starts an enrollment. Its ``Enrolment/step`` says what must happen before ``confirm(_:with:)``.
    public func start(_ target: Enrolment.Target) async throws -> Enrolment {
        // Unless these are excluded, an authenticator replaces a working passkey before Auth0 has accepted the new one.
        var existingPasskeys: [[UInt8]] = []
        if target.factor == .passkey {
            let existing = try await UserAction.enrollPasskey.perform { try await methods() }
            existingPasskeys = existing.filter { $0.factor == .passkey }.compactMap(\.credentialID)
        }

        let response: TenantResponse
        do {
            response = try await send(
                "POST", Self.methodsPath, scope: Scope.createMethods, body: target.requestBody)
        } catch let error as Auth0Error where error.hasUnknownOutcome {
            cachedMethods = nil
            throw error
        }
        let enrollment = try Enrolment(
            target, response: response.json, location: response.headers["location"], tenant: tenant,
            excluding: existingPasskeys)

        // Auth0 lists an unfinished enrollment of every factor but passkeys.
        if target.factor != .passkey {
            cachedMethods?.removeAll { $0.factor == target.factor && !$0.isConfirmed }
            cachedMethods?.append(
                AuthenticationMethod(id: enrollment.id, factor: target.factor, isConfirmed: false))
        }
        return enrollment
    }

    /// Finishes an enrollment with the proof that its ``Enrolment/step`` asks for.
    ///
    /// After an error of the kind `invalid`, such as a wrong code, the same enrollment can be confirmed again.
    @discardableResult public func confirm(_ enrolment: Enrolment, with proof: String = "") async throws
        -> AuthenticationMethod
    {
        let body = try enrolment.verificationBody(proof: proof)
        let path = Self.path(ofMethod: enrolment.id) + "/verify"
        let credentialID = Base64.decode(body["authn_response"]["id"].string)
        return try await change(path) {
            do {
                return try cacheMethod(in: await send("POST", path, scope: Scope.createMethods, body: body))
            } catch let error as Auth0Error where Self.isRejectedProof(error) {
                throw Auth0Error(
                    .invalid,
                    message: Auth0Error.message(enrolment.step.rejectionMessage, quoting: error.serverDetail))
            }
        } unlessDone: { methods in
            methods.first { method in
                // A passkey gets its lasting ID only when it is confirmed.
                let isThisPasskey = method.factor == .passkey && method.credentialID == credentialID
                return method.isConfirmed && (method.id == enrolment.id || isThisPasskey)
            }
        }
    }

    /// Names a method, and returns it with its new name. See ``AuthenticationMethod/canBeRenamed``.
    @discardableResult public func rename(_ method: AuthenticationMethod, to name: String) async throws
        -> AuthenticationMethod
    {
        guard method.canBeRenamed else {
            throw Auth0Error(.invalid, "Recovery codes, passkeys and passwords cannot be renamed.")
        }
        let name = name.trimmed
        guard (1...100).contains(name.count), name == name.escapingControlCharacters else {
            throw Auth0Error(.invalid, "A name must be 1 to 100 characters of plain text.")
        }
        let path = Self.path(ofMethod: method.id)
        return try await change(path) {
            try cacheMethod(in: await send("PATCH", path, scope: Scope.updateMethods, body: ["name": name]))
        } unlessDone: { methods in
            methods.first { $0.id == method.id && $0.name == name }
        }
    }

    /// Removes a method. Removing one that no longer exists succeeds.
    public func delete(_ method: AuthenticationMethod) async throws {
        let path = Self.path(ofMethod: method.id)
        try await change(path) {
            do {
                _ = try await send("DELETE", path, scope: Scope.deleteMethods)
            } catch let error as Auth0Error where error.kind == .notFound {
                // It has already been removed elsewhere.
            }
            cachedMethods?.removeAll { $0.id == method.id }
        } unlessDone: { methods in
            methods.contains { $0.id == method.id } ? nil : ()
        }
    }

    /// Makes a change without ever repeating one that succeeded.
    ///
    /// If no response comes, it fetches the methods to see what happened. It fetches them again before any second try.
    ///
    /// - Parameter outcome: Returns the result of the change if the methods show that it was made.
    private func change<Value>(
        _ path: String, _ makeChange: () async throws -> Value,
        unlessDone outcome: ([AuthenticationMethod]) -> Value?
    ) async throws -> Value {
        if pathsWithUnknownOutcome.contains(path), let value = try await outcome(methods(refreshing: true)) {
            return value
        }
        pathsWithUnknownOutcome.remove(path)
        do {
            return try await makeChange()
        } catch let error as Auth0Error where error.hasUnknownOutcome {
            pathsWithUnknownOutcome.insert(path)
            cachedMethods = nil
            guard let methods = try? await methods() else {
                throw Auth0Error(error.kind, message: error.message, remedy: .keepSecret)
            }
            guard let value = outcome(methods) else { throw error }
            return value
        }
    }

    private func send(
        _ method: String, _ path: String, scope: String, body: JSON? = nil, allowsStepUp: Bool = true
    ) async throws
        -> TenantResponse
    {
        do {
            return try await api.send(method, path, scope: scope, body: body, allowsStepUp: allowsStepUp)
        } catch let error as Auth0Error where error.kind == .loginRequired {
            // The lists would otherwise go on looking like those of a working login.
            clearCache()
            throw error
        }
    }

    private func clearCache() {
        cachedFactors = nil
        cachedMethods = nil
    }

    /// Reads the method in a response, and puts it in the cached list.
    private func cacheMethod(in response: TenantResponse) throws -> AuthenticationMethod {
        guard let method = AuthenticationMethod(response.json) else { throw Auth0Error.unreadableResponse }
        if let index = cachedMethods?.firstIndex(where: { $0.id == method.id }) {
            cachedMethods?[index] = method
        } else {
            cachedMethods?.append(method)
        }
        return method
    }

    /// Auth0 does not document which status a wrong code gets, so both count unless they have another known cause.
    private static func isRejectedProof(_ error: Auth0Error) -> Bool {
        (error.kind == .invalid || error.kind == .forbidden) && error.reason == nil
    }

    /// Auth0's OpenAPI document puts a list in an object, but its guide shows a bare array.
    private static func list(_ name: String, in response: TenantResponse) throws -> [JSON] {
        guard let list = [response.json[name], response.json].first(where: \.isArray) else {
            throw Auth0Error.unreadableResponse
        }
        return list.items
    }

    private static func path(ofMethod id: String) -> String { "\(methodsPath)/\(PercentCoding.encode(id))" }
}
