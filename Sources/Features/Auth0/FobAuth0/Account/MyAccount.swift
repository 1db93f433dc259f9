import FobHTTP
import FobLinux
import FobOTP
import FobText

/// The authentication methods of the user who is logged in, through Auth0's My Account API.
///
/// Auth0 allows only a few calls a minute, so lists are fetched once and then kept up to date from each change.
/// Everything throws ``Auth0Error``.
public actor MyAccount {
    public nonisolated let tenant: Tenant
    private let tokens: any TokenProvider
    package private(set) var knownFactors: [Factor]?
    package private(set) var knownMethods: [AuthenticationMethod]?
    /// The changes that got no answer, by path.
    private var unconfirmedChanges: Set<String> = []

    private var didChangeLogin: @Sendable (Bool) -> Void = { _ in }

    package static let scope =
        "read:me:factors "
        + ["read", "create", "update", "delete"].map { "\($0):me:authentication_methods" }.joined(
            separator: " ")
    private static let path = "/authentication-methods"

    public init(_ tenant: Tenant, tokens: any TokenProvider) { (self.tenant, self.tokens) = (tenant, tokens) }

    package init(
        _ tenant: Tenant, tokens: any TokenProvider, knownFactors: [Factor]?,
        knownMethods: [AuthenticationMethod]?
    ) {
        (self.tenant, self.tokens, self.knownFactors, self.knownMethods) = (
            tenant, tokens, knownFactors, knownMethods
        )
    }

    /// Tells `observer` whether the user is being asked to log in.
    package func observeLogins(_ observer: @escaping @Sendable (Bool) -> Void) { didChangeLogin = observer }

    /// Has the provider log the user in.
    public func logIn() async throws {
        var request = TokenRequest(audience: tenant.audience, scope: Self.scope)
        request.needsLogin = true
        _ = try await credentials(for: request)
        (knownFactors, knownMethods) = (nil, nil)
    }

    /// What the user may enrol. A tenant that does not say is taken to allow all.
    public func factors() async throws -> [Factor] {
        if let knownFactors { return knownFactors }
        let factors: [Factor]
        do {
            factors = try await list("factors", in: call("GET", "/factors", scope: "read:me:factors"))
                .compactMap { $0["type"].string.nonBlank.map(Factor.init) }
        } catch let error as Auth0Error where [.forbidden, .notFound].contains(error.kind) {
            factors = Factor.enrollable
        }
        knownFactors = factors
        return factors
    }

    /// With the enrolments that were never finished.
    public func methods(refreshing: Bool = false) async throws -> [AuthenticationMethod] {
        if let knownMethods, !refreshing { return knownMethods }
        let methods = try await list("authentication_methods", in: call("GET", Self.path, verb: "read"))
            .compactMap(AuthenticationMethod.init)
        knownMethods = methods
        return methods
    }

    public func start(_ target: Enrolment.Target) async throws -> Enrolment {
        // A new passkey would take the place of one that works, before Auth0 has accepted it.
        let passkeys =
            try target.factor == .passkey
            ? await methods().filter { $0.factor == .passkey }.compactMap(\.keyID) : []
        let response: HTTPResponse
        do {
            response = try await call(
                "POST", Self.path, verb: "create",
                body: (["type": target.factor.rawValue] as JSON).merging(target.fields))
        } catch let error as Auth0Error where [.unanswered, .cancelled].contains(error.kind) {
            knownMethods = nil
            throw error
        }
        let enrolment = try Enrolment(
            target, answer: response.json, location: response.headers["location"], tenant: tenant,
            excluding: passkeys)
        if target.factor != .passkey,
            let unfinished = AuthenticationMethod([
                "id": enrolment.id, "type": target.factor.rawValue, "confirmed": false,
            ])
        {
            knownMethods = knownMethods.map {
                $0.filter { $0.isConfirmed || $0.factor != target.factor } + [unfinished]
            }
        }
        return enrolment
    }

    /// After an error of the kind `invalid`, it can be tried again.
    ///
    /// - Parameter proof: What ``Enrolment/step`` asks for.
    @discardableResult public func confirm(_ enrolment: Enrolment, with proof: String = "") async throws
        -> AuthenticationMethod
    {
        let (body, path) = try (enrolment.verification(with: proof), Self.path(of: enrolment.id) + "/verify")
        let keyID = Base64.decode(body["authn_response"]["id"].string)
        return try await change(path) {
            do { return try await method(in: call("POST", path, verb: "create", body: body)) } catch let error
                as Auth0Error
                where [.invalid, .forbidden].contains(error.kind)
                && error.cause.lowercased().split(separator: " ").allSatisfy({ !$0.hasPrefix("scope") })
            {
                throw Auth0Error(
                    .invalid,
                    Self.hint(for: enrolment.step)
                        + (error.cause.isEmpty ? "" : " Auth0 says: \(error.cause)"))
            }
        } unlessDone: { methods in
            methods.first {
                $0.isConfirmed && ($0.id == enrolment.id || $0.factor == .passkey && $0.keyID == keyID)
            }
        }
    }

    @discardableResult public func rename(_ method: AuthenticationMethod, to name: String) async throws
        -> AuthenticationMethod
    {
        guard method.canBeRenamed else {
            throw Auth0Error(.invalid, "Auth0 keeps no name for a \(method.factor.title.lowercased()).")
        }
        let name = name.trimmed
        guard (1...100).contains(name.count), name == name.escapingControlCharacters else {
            throw Auth0Error(.invalid, "A name is 1 to 100 characters of plain text.")
        }
        return try await change(Self.path(of: method.id)) {
            try await self.method(
                in: call("PATCH", Self.path(of: method.id), verb: "update", body: ["name": name]))
        } unlessDone: {
            $0.first { $0.id == method.id && $0.name == name }
        }
    }

    public func delete(_ method: AuthenticationMethod) async throws {
        try await change(Self.path(of: method.id)) {
            do { _ = try await call("DELETE", Self.path(of: method.id), verb: "delete") } catch let error
                as Auth0Error where error.kind == .notFound
            {}
            knownMethods?.removeAll { $0.id == method.id }
        } unlessDone: {
            $0.contains { $0.id == method.id } ? nil : ()
        }
    }

    /// Confirms with a code that is made anew after each wait.
    package nonisolated func confirm(
        _ enrolment: Enrolment, asAuthenticator generator: Generator, countdown: @Sendable (Int) -> Void
    ) async throws -> AuthenticationMethod {
        try await retryingRateLimit(countdown: countdown) {
            // A code must still hold when it arrives.
            if let expiry = generator.expiry(at: WallClock.system.now), expiry <= WallClock.system.now + 2 {
                try await Task.sleep(for: .seconds(2))
            }
            return try await confirm(enrolment, with: generator.code(at: WallClock.system.now))
        }
    }

    /// Makes a change. If no answer comes it looks at what happened, and looks again before any second try.
    private func change<Value>(
        _ path: String, _ send: () async throws -> Value,
        unlessDone outcome: ([AuthenticationMethod]) -> Value?
    ) async throws -> Value {
        if unconfirmedChanges.contains(path), let value = try await outcome(methods(refreshing: true)) {
            return value
        }
        unconfirmedChanges.remove(path)
        do { return try await send() } catch let error as Auth0Error
            where [.unanswered, .cancelled].contains(error.kind)
        {
            unconfirmedChanges.insert(path)
            knownMethods = nil
            guard let methods = try? await methods() else {
                throw Auth0Error(
                    error.kind, "\(error) It may have gone through all the same, so keep any code or secret.")
            }
            guard let value = outcome(methods) else { throw error }
            return value
        }
    }

    private func call(_ method: String, _ path: String, verb: String, body: JSON? = nil) async throws
        -> HTTPResponse
    {
        try await call(method, path, scope: "\(verb):me:authentication_methods", body: body)
    }

    /// It renews a refused token once, and steps up once.
    private func call(_ method: String, _ path: String, scope: String, body: JSON? = nil) async throws
        -> HTTPResponse
    {
        var (request, hasSteppedUp) = (TokenRequest(audience: tenant.audience, scope: scope), false)
        for _ in 1...3 {
            do {
                let token = try await credentials(for: request).accessToken
                (request.needsLogin, request.needsSecondFactor) = (false, false)
                let headers = ["Authorization": "Bearer \(token)"].merging(
                    body == nil ? [:] : ["Content-Type": "application/json"]
                ) { $1 }
                let response = try await tenant.send(
                    method, tenant.baseAddress + "/me/v1" + path, headers: headers, body: body?.text)
                if (200..<300).contains(response.status) { return response }
                let error = Auth0Error(
                    response, hiding: [token] + ["auth_session", "otp_code"].compactMap { body?[$0].string })
                guard error.kind == .loginRequired, request.rejectedToken == nil else { throw error }
                request.rejectedToken = token
            } catch let error as Auth0Error where error.kind == .mfaRequired && !hasSteppedUp {
                (request.needsLogin, request.needsSecondFactor, hasSteppedUp) = (true, true, true)
            }
        }
        throw Auth0Error.loginRequired
    }

    private func credentials(for request: TokenRequest) async throws -> Credentials {
        let credentials: Credentials
        if request.needsLogin { didChangeLogin(true) }
        defer { if request.needsLogin { didChangeLogin(false) } }
        do { credentials = try await tokens.credentials(for: request) } catch {
            // Nothing has reached the API, so nothing is in doubt.
            let error = Auth0Error(error)
            throw error.kind == .unanswered ? Auth0Error(.unreachable, error.description) : error
        }
        guard
            request.scope == Self.scope
                || credentials.scope?.split(separator: " ").contains(request.scope[...]) != false
        else {
            throw Auth0Error(
                .forbidden,
                "Your login lacks the scope \(request.scope). The tenant's administrator must grant it to the application."
            )
        }
        return credentials
    }

    private func list(_ name: String, in response: HTTPResponse) throws -> [JSON] {
        guard let list = [response.json[name], response.json].first(where: \.isArray) else {
            throw Auth0Error.unreadable
        }
        return list.items
    }

    private func method(in response: HTTPResponse) throws -> AuthenticationMethod {
        guard let method = AuthenticationMethod(response.json) else { throw Auth0Error.unreadable }
        knownMethods = knownMethods.map { known in
            known.contains { $0.id == method.id }
                ? known.map { $0.id == method.id ? method : $0 } : known + [method]
        }
        return method
    }

    private static func path(of id: String) -> String { "\(path)/\(PercentCoding.encode(id))" }

    private static func hint(for step: Enrolment.Step) -> String {
        switch step {
        case .addToAuthenticator: "The code is wrong, or the clock is."
        case .enterSentCode: "The code is wrong or has expired."
        case .scanWithGuardian: "The phone has not finished enrolling."
        case .saveRecoveryCode, .createPasskey: "It was not enrolled."
        }
    }
}
