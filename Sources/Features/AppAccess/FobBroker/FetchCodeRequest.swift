import FobText
import FoundationEssentials

/// Asks Fob for the code of one account, which the user chooses the first time.
///
/// Open ``url`` with the desktop's URL handler, or write it to `fob open - --print`. Give the URL that comes back
/// to ``reply(from:)-(String)``.
///
/// ```swift
/// let request = try FetchCodeRequest(clientID: id, app: "My VPN", secret: savedSecret, success: "myvpn://code")
/// open(request.url)
/// // When the desktop starts your app with a URL:
/// if case .code(let code, let newSecret) = try request.reply(from: url) { use(code, newSecret) }
/// ```
public struct FetchCodeRequest: Hashable, Sendable {
    package let clientID: String
    package let app: String
    package let detail: String?
    package let secret: String?
    package let success: CallbackURL
    let error: CallbackURL?
    package let cancel: CallbackURL?

    static let schemes = ["fob", "swiftotp-callback"]
    private static let host = "x-callback-url"
    private static let path = "/fetch-code"
    private static let urlLengthLimit = 32_768
    private static let textLengthLimit = 100

    /// Makes a request from text.
    ///
    /// - Parameters:
    ///   - clientID: A UUID that you store, one for each account that you need. See ``newClientID()``.
    ///   - app: Your app's name, of at most 100 characters, which the user is shown.
    ///   - detail: More for the user, such as a server's name. It must be the same, or absent, on every call.
    ///   - secret: The secret from the first reply. Without it, the user is asked.
    ///   - success: Where codes go. Only its query may change from call to call.
    ///   - error: Where failures go. It must lead to the same app or site as `success`.
    ///   - cancel: Where Fob goes if the user cancels. It must lead to the same app or site too.
    /// - Throws: If Fob would refuse the request.
    public init(
        clientID: String, app: String, detail: String? = nil, secret: String? = nil, success: String,
        error: String? = nil, cancel: String? = nil
    ) throws(FetchCodeError) {
        // `UUID` also reads signs, spaces and "0x", so the text must be exactly what it writes back.
        let isUUID = UUID(uuidString: clientID)?.uuidString.lowercased() == clientID.lowercased()
        guard isUUID else {
            throw FetchCodeError("client_id must be a UUID. Make one with uuidgen, and store it.")
        }
        guard app.nonBlank != nil else { throw FetchCodeError("client_app must give the app's name.") }
        try Self.checkText(app, named: "client_app")
        try Self.checkText(detail ?? "", named: "client_detail")
        try Self.checkText(secret ?? "", named: "client_secret")
        let success = try CallbackURL(success, named: "x-success")

        self.clientID = clientID.lowercased()
        self.app = app
        self.detail = detail
        self.secret = secret
        self.success = success
        self.error = try error.map { url throws(FetchCodeError) in
            try CallbackURL(url, named: "x-error", sameAppAs: success)
        }
        self.cancel = try cancel.map { url throws(FetchCodeError) in
            try CallbackURL(url, named: "x-cancel", sameAppAs: success)
        }
    }

    /// A random UUID.
    public static func newClientID() -> String { randomUUID() }

    /// The request as a URL. It holds the secret, so keep it out of logs.
    public var url: String {
        let query = FormCoding.encode(inOrder: [
            ("client_id", clientID),
            ("client_app", app),
            ("client_detail", detail),
            ("client_secret", secret),
            ("x-success", success.url.text()),
            ("x-error", error?.url.text()),
            ("x-cancel", cancel?.url.text()),
        ])
        return "fob://\(Self.host)\(Self.path)?\(query)"
    }

    private static func checkText(_ text: String, named name: String) throws(FetchCodeError) {
        guard text.unicodeScalars.count <= textLengthLimit else {
            throw FetchCodeError("\(name) is longer than \(textLengthLimit) characters, the limit.")
        }
        guard !text.unicodeScalars.contains(where: \.isControlOrFormat) else {
            throw FetchCodeError("\(name) has a control or formatting character. Send plain text.")
        }
    }
}

extension FetchCodeRequest {
    /// Whether a link is meant as a request, well formed or not.
    package static func looksLikeRequest(_ link: String) -> Bool {
        let start = link.prefix(40).lowercased()
        return schemes.contains { start.hasPrefix("\($0)://\(host)") }
    }

    /// Reads a request. Unknown parameters, such as `x-source`, are ignored.
    package init(url text: String) throws(FetchCodeError) {
        guard text.utf8.count <= Self.urlLengthLimit else {
            throw FetchCodeError(
                "The request is longer than \(ByteSize.formatted(Self.urlLengthLimit)), the limit.")
        }
        guard let url = StrictURL(text), Self.isFetchCodeAction(url) else {
            throw FetchCodeError(
                "A request must be fob://\(Self.host)\(Self.path)?… with its values percent-encoded.")
        }
        let values = try url.uniqueParameters()
        func required(_ name: String) throws(FetchCodeError) -> String {
            guard let value = values[name] else {
                throw FetchCodeError("The request has no \(name), which it needs.")
            }
            return value
        }
        try self.init(
            clientID: required("client_id"), app: required("client_app"), detail: values["client_detail"],
            secret: values["client_secret"], success: required("x-success"), error: values["x-error"],
            cancel: values["x-cancel"])
    }

    private static func isFetchCodeAction(_ url: StrictURL) -> Bool {
        schemes.contains(url.scheme) && url.host == host && url.port == nil && url.path == path
            && url.fragment == nil
    }
}

extension FetchCodeRequest: CustomStringConvertible, CustomReflectable {
    /// A description that leaves out the secret.
    public var description: String { "a request of \(app) for a code" }
    /// An empty mirror, so that `dump` shows no secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension StrictURL {
    /// The query's parameters, or only those in `names`. Throws if one of them is given twice.
    func uniqueParameters(among names: [String]? = nil) throws(FetchCodeError) -> [String: String] {
        var values: [String: String] = [:]
        for (name, value) in parameters {
            if let names, !names.contains(name) { continue }
            guard values.updateValue(value, forKey: name) == nil else {
                // In a malformed URL, a secret can be where a name should be.
                let isSafeToShow = name.count < 16 && name.isAlphanumeric(or: "-_")
                throw FetchCodeError(
                    isSafeToShow
                        ? "\(name) is given twice. Give it once."
                        : "A parameter is given twice. Give it once.")
            }
        }
        return values
    }
}
