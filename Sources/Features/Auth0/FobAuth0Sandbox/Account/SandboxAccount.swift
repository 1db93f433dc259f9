import FobHTTPServer
import FobText

/// The sandbox's My Account API.
struct SandboxAccount {
    private(set) var outbox: [Sandbox.SentCode] = []
    private let didSend: @Sendable (Sandbox.SentCode) -> Void
    private var rateLimiter: RateLimiter
    private var methods: [SandboxMethod] = []
    /// The code that was emailed as a second factor for a login, until it is used.
    private var loginCode: String?

    private static let methodLimit = 20
    private static let outboxLimit = 100

    init(plan: Sandbox.Plan, didSend: @escaping @Sendable (Sandbox.SentCode) -> Void) {
        self.rateLimiter = RateLimiter(plan: plan)
        self.didSend = didSend
    }

    mutating func respond(to request: Request, access: Access, at origin: String) -> Response {
        // The path starts with /me/v1.
        let path = request.path.split(separator: "/").dropFirst(2).map(String.init)
        let scope = Self.requiredScope(method: request.method, path: path)
        guard access.hasScope(scope) else {
            return APIError(403, number: 2, "Insufficient scope, expected \(scope)").response
        }
        let rateLimit = rateLimiter.count(request)
        var response: Response
        do throws(APIError) {
            guard rateLimit.isAllowed else { throw APIError(429, number: 1, "Too Many Requests") }
            response = try route(request, path: path, at: origin)
        } catch {
            response = error.response
        }
        response.headers.merge(rateLimit.headers) { _, new in new }
        return response
    }

    /// Acts as a phone that has scanned a push enrollment's QR code. Returns whether such an enrollment was waiting.
    ///
    /// - Parameter ticket: The enrollment's ticket, or `nil` for every one that is waiting.
    @discardableResult mutating func enrollPhone(ticket: String?) -> Bool {
        let waiting = methods.indices.filter { index in
            let method = methods[index]
            return method.kind == .push && !method.isConfirmed && (ticket == nil || ticket == method.secret)
        }
        for index in waiting { methods[index].isScannedByPhone = true }
        return !waiting.isEmpty
    }

    mutating func sendLoginCode() {
        if loginCode == nil { loginCode = sendCode(by: "email", to: Sandbox.user.email) }
    }

    mutating func accepts(secondFactor code: String) -> Bool {
        let isCodeOfMethod = methods.contains { method in
            method.isConfirmed && [.totp, .recoveryCode].contains(method.kind) && method.accepts(code)
        }
        guard code == loginCode || isCodeOfMethod else { return false }
        loginCode = nil
        return true
    }

    private static func requiredScope(method: String, path: [String]) -> String {
        if path == ["factors"] { return "read:me:factors" }
        let verb = ["GET": "read", "POST": "create", "PATCH": "update", "DELETE": "delete"][method] ?? ""
        return "\(verb):me:authentication_methods"
    }

    private mutating func route(_ request: Request, path: [String], at origin: String) throws(APIError)
        -> Response
    {
        let notFound = APIError(404, number: 1, "Not Found")
        if path == ["factors"] {
            let factors: [JSON] = SandboxMethod.Kind.allCases.map {
                ["type": $0.rawValue, "usage": [$0.usage]]
            }
            return Response(200, json: ["factors": factors])
        }
        guard path.first == "authentication-methods" else { throw notFound }

        let index = methods.firstIndex { $0.id == path.dropFirst().first }
        switch (request.method, path.count) {
        case ("GET", 1):
            let type = request.query["type"]
            let listed = methods.filter { $0.isListed && (type == nil || type == $0.kind.rawValue) }
            return Response(200, json: ["authentication_methods": listed.map(\.json)])
        case ("POST", 1):
            return try start(Self.body(of: request), at: origin)
        case ("POST", 3) where path[2] == "verify":
            return try verify(id: path[1], with: Self.body(of: request), at: origin)
        case ("GET", 2):
            guard let index else { throw notFound }
            return Response(200, json: methods[index].json)
        case ("PATCH", 2):
            let body = try Self.body(of: request)
            // Auth0's OpenAPI document lists no 404 for this request or the next.
            guard let index else { throw APIError(400, number: 1, "No such authentication method") }
            try methods[index].update(with: body)
            return Response(200, json: methods[index].json)
        case ("DELETE", 2):
            if let index { methods.remove(at: index) }
            return Response(204)
        default:
            throw notFound
        }
    }

    private mutating func start(_ body: JSON, at origin: String) throws(APIError) -> Response {
        var method = try SandboxMethod(starting: body)
        methods.removeAll { $0.kind == method.kind && !$0.isConfirmed }
        guard methods.count < Self.methodLimit else {
            throw APIError(400, number: 1, "A user has at most \(Self.methodLimit) authentication methods")
        }
        if let delivery = method.delivery {
            method.secret = sendCode(by: delivery.channel, to: delivery.recipient)
        }
        methods.append(method)
        return Response(202, json: method.challenge(at: origin), headers: method.locationHeader(at: origin))
    }

    private mutating func verify(id: String, with body: JSON, at origin: String) throws(APIError) -> Response
    {
        let index = methods.firstIndex {
            $0.id == id && !$0.isConfirmed && $0.authSession == body["auth_session"].string
        }
        guard let index else { throw .invalidSession }
        try methods[index].verify(with: body)
        let method = methods[index]
        if method.kind == .recoveryCode {
            methods.removeAll { $0.kind == .recoveryCode && $0.id != method.id }
        }
        return Response(201, json: method.json, headers: method.locationHeader(at: origin))
    }

    /// Puts a new code of six digits in the outbox, and returns it.
    private mutating func sendCode(by channel: String, to recipient: String) -> String {
        let code = (0..<6).map { _ in String(Int.random(in: 0...9)) }.joined()
        let message = Sandbox.SentCode(channel: channel, recipient: recipient, code: code)
        outbox = (outbox + [message]).suffix(Self.outboxLimit)
        didSend(message)
        return code
    }

    private static func body(of request: Request) throws(APIError) -> JSON {
        guard request.hasJSONBody else { throw APIError(415, number: 1, "Unsupported Media Type") }
        guard let json = try? JSON(parsing: request.body), case .object = json else {
            throw APIError(400, number: 1, "The body is not a JSON object")
        }
        return json
    }
}
