import FobText

/// Fob's answer to a ``FetchCodeRequest``.
public enum FetchCodeReply: Equatable, Sendable {
    /// A code to use now. The first reply also has the secret that later requests must send.
    case code(String, secret: String?)
    /// Fob gave no code. The message is for the user.
    case failure(Reason, message: String)
    /// The user did not approve the request.
    case cancelled

    /// The `errorCode` of a failure. Later releases may add more.
    public struct Reason: RawRepresentable, Hashable, Sendable {
        /// The number in the reply's `errorCode`.
        public let rawValue: Int

        /// Makes a reason from any number, known or not.
        public init(rawValue: Int) { self.rawValue = rawValue }

        /// No grant matches, or it was revoked. Ask again without the secret.
        public static let notApproved = Reason(rawValue: 1)
        /// The grant is valid, but its account gave no code. Its security key may be unplugged.
        public static let noCode = Reason(rawValue: 3)
        /// There were too many requests. Try again later.
        public static let tooOften = Reason(rawValue: 7)
        /// The vault stayed locked.
        public static let locked = Reason(rawValue: 8)
    }
}

extension FetchCodeReply: CustomStringConvertible, CustomReflectable {
    /// A description that leaves out the code and the secret.
    public var description: String {
        switch self {
        case .code: "a code"
        case .failure(_, let message): message
        case .cancelled: "cancelled"
        }
    }

    /// An empty mirror, so that `dump` shows no code or secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension FetchCodeRequest {
    /// Reads the URL that Fob opened or printed.
    ///
    /// Any program can open your callback. Put a random value in its query, and only a real reply will be accepted.
    /// - Throws: If the URL is not one of this request's callbacks with a reply added.
    public func reply(from url: String) throws(FetchCodeError) -> FetchCodeReply {
        let notAReply = FetchCodeError("That URL is not a reply to this request.")
        guard let url = StrictURL(url.trimmed) else { throw notAReply }
        let values = try url.uniqueParameters(among: CallbackURL.replyNames)
        if success.matches(reply: url), let code = values["code"]?.nonBlank {
            return .code(code, secret: values["client_secret"])
        }
        if let error, error.matches(reply: url), let number = values["errorCode"].flatMap({ Int($0) }) {
            return .failure(FetchCodeReply.Reason(rawValue: number), message: values["errorMessage"] ?? "")
        }
        if let cancel, cancel.matches(reply: url), values.isEmpty { return .cancelled }
        throw notAReply
    }

    /// The URL that gives `reply`, or `nil` if the request has no callback for such a reply.
    package func url(for reply: FetchCodeReply) -> String? {
        switch reply {
        case .code(let code, secret: nil):
            success.url.text(adding: [("code", code)])
        case .code(let code, let secret?):
            success.url.text(adding: [("code", code), ("client_secret", secret)])
        case .failure(let reason, let message):
            error?.url.text(adding: [("errorCode", String(reason.rawValue)), ("errorMessage", message)])
        case .cancelled:
            cancel?.url.text()
        }
    }
}
