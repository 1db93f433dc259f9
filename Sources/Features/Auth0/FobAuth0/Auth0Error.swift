import FobHTTP
import FobLinux
import FobText

/// Anything that goes wrong with Auth0. Its description suits users, and never holds a token or a code.
public struct Auth0Error: Error, Equatable, Sendable, CustomStringConvertible {
    /// What a program can act on. Later releases may add more.
    public struct Kind: Hashable, Sendable {
        private let name: String

        /// The user must log in.
        public static let loginRequired = Kind(name: "login required")
        /// The token endpoint said `mfa_required`. A ``TokenProvider`` throws this to have itself asked for a step-up.
        public static let mfaRequired = Kind(name: "mfa required")
        /// The input was refused, here or there. A wrong or expired code is this.
        public static let invalid = Kind(name: "invalid")
        /// A scope or feature is missing, which only the tenant's administrator can mend.
        public static let forbidden = Kind(name: "forbidden")
        public static let notFound = Kind(name: "not found")
        /// See ``Auth0Error/retryAfter``.
        public static let rateLimited = Kind(name: "rate limited")
        /// Nothing was sent.
        public static let unreachable = Kind(name: "unreachable")
        /// No usable answer came, so a change may or may not have been made.
        public static let unanswered = Kind(name: "unanswered")
        public static let cancelled = Kind(name: "cancelled")
        public static let other = Kind(name: "other")
    }

    public let kind: Kind
    public let description: String
    /// Seconds to wait, when rate-limited.
    public private(set) var retryAfter: Int?

    /// In Auth0's own words.
    private(set) var cause = ""
    /// Whether the browser's session at Auth0 is in the way, so that typing the password again could succeed.
    var isMendedByFreshLogin = false

    public init(_ kind: Kind, _ description: String) { (self.kind, self.description) = (kind, description) }

    package init(_ error: any Error) {
        self =
            error as? Auth0Error
            ?? (error is CancellationError ? Self.cancelled : Auth0Error(.other, Failure(error).description))
    }

    static let cancelled = Auth0Error(.cancelled, "It was cancelled.")
    package static let loginRequired = Auth0Error(
        .loginRequired, "You are not logged in, or your login has ended. Log in again.")
    static let unreadable = Auth0Error(
        .unanswered,
        "The answer is not Auth0's. Check the domain, and that no login page of the network is in the way.")

    init(_ trouble: HTTPRequest.TransportError, from host: String) {
        if case .unreachable = trouble {
            self.init(.unreachable, "Cannot reach \(host): \(trouble). Check the domain and your connection.")
        } else {
            self.init(.unanswered, "\(host) gave no whole answer: \(trouble). Try again.")
        }
    }

    /// Auth0 publishes no list of its error codes, so the status decides.
    ///
    /// - Parameter secrets: What the request held, in case the answer repeats it.
    package init(_ response: HTTPResponse, hiding secrets: [String] = []) {
        let json = response.json
        let cause = ["detail", "message", "error_description", "error"].compactMap {
            json[$0].string.nonBlank
        }.prefix(1)
        var hidden = (cause + json["validation_errors"].items.prefix(3).map { $0["detail"].string }).joined(
            separator: ": ")
        for secret in secrets where secret.count >= 4 {
            hidden = hidden.split(separator: secret, omittingEmptySubsequences: false).joined(separator: "…")
        }
        let said = hidden.isEmpty ? "" : " (\(String(hidden.prefix(300)).escapingControlCharacters))"
        switch (response.status, json["error"].string) {
        case (_, "unmet_authentication_requirements"): self = Self.needsFreshLogin
        case (_, "mfa_required"):
            self.init(.mfaRequired, "Auth0 wants a second factor first, and did not get one. Log in again.")
        case (_, "use_dpop_nonce"), (_, "invalid_dpop_proof"): self = Self.needsDPoP
        case (401, _) where response.challengeSchemes == ["dpop"]: self = Self.needsDPoP
        case (401, _): self.init(.loginRequired, "Auth0 no longer accepts your login\(said). Log in again.")
        case (400, _): self.init(.invalid, "Auth0 refused that\(said).")
        case (403, _):
            self.init(
                .forbidden, "Auth0 does not allow that\(said). The tenant's administrator may have to act.")
        case (404, _):
            self.init(
                .notFound,
                "Auth0 has no such thing\(said). Reload, or check that the tenant has the My Account API.")
        case (409, _): self.init(.other, "Auth0 cannot do that at present\(said).")
        case (429, _):
            let seconds =
                response.headers["retry-after"].flatMap { Double($0.trimmed) }.flatMap {
                    $0.isFinite ? Int(min(86_400, max(1, $0.rounded(.up)))) : nil
                } ?? 60
            self.init(
                .rateLimited,
                "Auth0 allows only a few calls a minute. Try again in \(TimeFormat.duration(UInt64(seconds)))."
            )
            retryAfter = seconds
        case (300..<400, _):
            self.init(
                .other,
                "The server sends Fob elsewhere, where no token may follow. Use the tenant's own domain.")
        case (500..., _):
            self.init(.unanswered, "Auth0 is in trouble (status \(response.status)). Try again later.")
        default: self.init(.other, "Auth0 gave an unexpected answer (status \(response.status))\(said).")
        }
        self.cause = String(hidden.prefix(300)).escapingControlCharacters
    }

    static var needsFreshLogin: Auth0Error {
        var error = Auth0Error(
            .mfaRequired, "Auth0 wants a recent login or a second factor first. Log in again.")
        error.isMendedByFreshLogin = true
        return error
    }

    static let needsDPoP = Auth0Error(
        .forbidden,
        "This tenant insists on DPoP, which Fob does not have. Its administrator can allow bearer tokens.")
}

extension HTTPResponse {
    /// Which of the two kinds of token the server offers to take (RFC 9449, section 7.2).
    fileprivate var challengeSchemes: Set<String> {
        let firstWords = (headers["www-authenticate"] ?? "").lowercased().split(separator: ",")
            .compactMap { $0.split(separator: " ").first.map(String.init) }
        return Set(firstWords).intersection(["bearer", "dpop"])
    }

    /// `null` for HTML and the like.
    var json: JSON { (try? JSON(parsing: body)) ?? .null }
}
