import FobText

/// Fob's answer to a ``FetchCodeRequest``.
public enum FetchCodeReply: Equatable, Sendable {
    /// A code to use now. The first reply also has the secret that later requests must send.
    case code(String, secret: String?)
    case failure(Reason, message: String)
    /// The user said no.
    case cancelled

    /// The `errorCode` of a failure. Later releases may add more.
    public struct Reason: RawRepresentable, Hashable, Sendable {
        public let rawValue: Int
        public init(rawValue: Int) { self.rawValue = rawValue }

        /// No grant matches, or it was revoked. Ask again without the secret.
        public static let notApproved = Reason(rawValue: 1)
        /// The grant holds, but its account gave no code: its security key may be unplugged.
        public static let noCode = Reason(rawValue: 3)
        /// Too many requests. Try later.
        public static let tooOften = Reason(rawValue: 7)
        /// The vault stayed locked.
        public static let locked = Reason(rawValue: 8)
    }
}

extension FetchCodeReply: CustomStringConvertible, CustomReflectable {
    /// Without the code and the secret.
    public var description: String {
        switch self {
        case .code: "a code"
        case .failure(_, let message): message
        case .cancelled: "cancelled"
        }
    }
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension FetchCodeRequest {
    /// Reads the URL that Fob opened or printed.
    ///
    /// Anyone can open your callback. Put a random value in its query, and only a real reply will pass here.
    /// - Throws: If the URL is not one of this request's callbacks with a reply added.
    public func reply(from url: String) throws(FetchCodeError) -> FetchCodeReply {
        if let url = StrictURL(url.trimmed) {
            let values = try url.uniqueParameters(among: CallbackURL.replyNames)
            if let code = values["code"]?.nonBlank, success.matches(reply: url) {
                return .code(code, secret: values["client_secret"])
            }
            if let number = values["errorCode"].flatMap({ Int($0) }), error?.matches(reply: url) == true {
                return .failure(.init(rawValue: number), message: values["errorMessage"] ?? "")
            }
            if values.isEmpty, cancel?.matches(reply: url) == true { return .cancelled }
        }
        throw FetchCodeError("That URL is not a reply to this request.")
    }

    /// `nil` if the request gave no callback for such a reply.
    package func url(for reply: FetchCodeReply) -> String? {
        switch reply {
        case .code(let code, let secret):
            success.url.text(adding: [("code", code)] + (secret.map { [("client_secret", $0)] } ?? []))
        case .failure(let reason, let message):
            error?.url.text(adding: [("errorCode", String(reason.rawValue)), ("errorMessage", message)])
        case .cancelled: cancel?.url.text()
        }
    }
}
