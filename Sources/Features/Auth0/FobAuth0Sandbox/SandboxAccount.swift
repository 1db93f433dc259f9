import FobHTTPServer
import FobLinux
import FobText

/// The sandbox's My Account API.
struct SandboxAccount {
    private let plan: Sandbox.Plan
    private let didSend: @Sendable (Sandbox.SentCode) -> Void
    private(set) var outbox: [Sandbox.SentCode] = []
    private var methods: [SandboxMethod] = []
    private var windows: [String: (start: UnixTime, calls: Int)] = [:]
    private var loginCode: String?

    private static let types = ["totp", "phone", "email", "push-notification", "recovery-code", "passkey"]

    init(plan: Sandbox.Plan, didSend: @escaping @Sendable (Sandbox.SentCode) -> Void) {
        (self.plan, self.didSend) = (plan, didSend)
    }

    mutating func answer(_ request: Request, scopes hasScope: ((String) -> Bool)?, at origin: String)
        -> Response
    {
        let path = request.path.split(separator: "/").dropFirst(2).map(String.init)
        let verb =
            ["GET": "read", "POST": "create", "PATCH": "update", "DELETE": "delete"][request.method] ?? ""
        let scope = path == ["factors"] ? "read:me:factors" : "\(verb):me:authentication_methods"
        guard let hasScope else { return APIError(401, 3, "Invalid Token").response }
        guard hasScope(scope) else {
            return APIError(403, 2, "Insufficient scope, expected \(scope)").response
        }
        let (headers, isAllowed) = countCall(
            verb != "read" ? "write" : request.query["type"] == nil ? "read" : "filtered")
        var response: Response
        do throws(APIError) {
            guard isAllowed else { throw APIError(429, 1, "Too Many Requests") }
            response = try route(request, path: path, at: origin)
        } catch { response = error.response }
        response.headers.merge(headers) { $1 }
        return response
    }

    /// - Parameter ticket: `nil` for every push enrolment that is waiting.
    @discardableResult mutating func enrollPhone(ticket: String?) -> Bool {
        let places = methods.indices.filter {
            methods[$0].type == "push-notification" && !methods[$0].isConfirmed
                && ticket ?? methods[$0].secret == methods[$0].secret
        }
        for place in places { methods[place].hasPhone = true }
        return !places.isEmpty
    }

    mutating func sendLoginCode() {
        if loginCode == nil { loginCode = send("email", to: Sandbox.user.email) }
    }

    mutating func accepts(secondFactor code: String) -> Bool {
        guard
            code == loginCode
                || methods.contains(where: {
                    $0.isConfirmed && ["totp", "recovery-code"].contains($0.type) && $0.accepts(code)
                })
        else { return false }
        loginCode = nil
        return true
    }

    private mutating func route(_ request: Request, path: [String], at origin: String) throws(APIError)
        -> Response
    {
        if path == ["factors"] {
            return Response(
                200,
                json: [
                    "factors": Self.types.map {
                        ["type": $0, "usage": [$0 == "passkey" ? "primary" : "secondary"]] as JSON
                    }
                ])
        }
        let place = methods.firstIndex { $0.id == path.dropFirst().first }
        switch (request.method, path.first == "authentication-methods" ? path.count : 0) {
        case ("GET", 1):
            return Response(
                200,
                json: [
                    "authentication_methods": methods.filter {
                        $0.isListed && request.query["type"] ?? $0.type == $0.type
                    }.map(\.json)
                ])
        case ("POST", 1): return try start(Self.body(of: request), at: origin)
        case ("POST", 3) where path[2] == "verify":
            return try verify(path[1], with: Self.body(of: request), at: origin)
        case ("GET", 2): if let place { return Response(200, json: methods[place].json) }
        case ("PATCH", 2):
            let body = try Self.body(of: request)
            guard let place else { throw APIError(400, 1, "No such authentication method") }
            try methods[place].update(with: body)
            return Response(200, json: methods[place].json)
        case ("DELETE", 2):
            if let place { methods.remove(at: place) }
            return Response(204)
        default: break
        }
        throw APIError(404, 1, "Not Found")
    }

    private mutating func start(_ body: JSON, at origin: String) throws(APIError) -> Response {
        guard Self.types.contains(body["type"].string) else { throw APIError(field: "type") }
        var method = try SandboxMethod(starting: body)
        methods.removeAll { $0.type == method.type && !$0.isConfirmed }
        guard methods.count < 20 else {
            throw APIError(400, 1, "A user has at most 20 authentication methods")
        }
        if let (channel, recipient) = method.delivery { method.secret = send(channel, to: recipient) }
        methods.append(method)
        return Response(
            202, json: method.challenge(at: origin), headers: method.location(at: origin))
    }

    private mutating func verify(_ id: String, with body: JSON, at origin: String) throws(APIError)
        -> Response
    {
        guard
            let place = methods.firstIndex(where: {
                $0.id == id && !$0.isConfirmed && $0.session == body["auth_session"].string
            })
        else {
            throw APIError(400, 1, "Invalid or expired auth_session")
        }
        try methods[place].verify(with: body)
        let method = methods[place]
        if method.type == "recovery-code" {
            methods.removeAll { $0.type == method.type && $0.id != method.id }
        }
        return Response(201, json: method.json, headers: method.location(at: origin))
    }

    private mutating func send(_ channel: String, to recipient: String) -> String {
        let message = Sandbox.SentCode(
            channel: channel, recipient: recipient,
            code: String(String(Int.random(in: 1_000_000..<2_000_000)).dropFirst()))
        outbox = outbox.suffix(99) + [message]
        didSend(message)
        return message.code
    }

    private mutating func countCall(_ kind: String) -> (headers: [String: String], isAllowed: Bool) {
        let (now, limit) = (
            WallClock.system.now,
            ["read": plan.limits.read, "write": plan.limits.write][kind] ?? plan.limits.filtered
        )
        var window =
            windows[kind].flatMap { ($0.start..<$0.start + 60).contains(now) ? $0 : nil } ?? (
                start: now, calls: 0
            )
        window.calls += 1
        windows[kind] = window
        var headers = [
            "x-ratelimit-limit": "\(limit)", "x-ratelimit-remaining": "\(max(0, limit - window.calls))",
            "x-ratelimit-reset": "\(window.start + 60)",
        ]
        if window.calls > limit { headers["retry-after"] = "\(window.start + 60 - now)" }
        return (headers, window.calls <= limit)
    }

    private static func body(of request: Request) throws(APIError) -> JSON {
        guard request.headers["content-type"]?.hasPrefix("application/json") == true else {
            throw APIError(415, 1, "Unsupported Media Type")
        }
        guard let json = try? JSON(parsing: request.body), case .object = json else {
            throw APIError(400, 1, "The body is not a JSON object")
        }
        return json
    }
}

/// An error as the My Account API words it.
struct APIError: Error {
    let response: Response

    init(_ status: Int, _ number: Int, _ detail: String, field: String? = nil) {
        let json: JSON = [
            "type": "https://auth0.com/api-errors/A0E-\(status)-000\(number)", "status": status,
            "title": "Sandbox error", "detail": detail,
        ]
        response = Response(
            status,
            json: json.adding([
                "validation_errors": field.map {
                    [["detail": "\($0) is missing, unknown or not valid", "pointer": "/\($0)"] as JSON]
                }
            ]))
    }

    init(field: String) { self.init(400, 3, "Invalid request payload input", field: field) }
}
