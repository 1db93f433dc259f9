import FobText

/// Asks Fob for the code of one account, which the user chooses the first time.
///
/// Open ``url`` with the desktop's URL handler, or write it to `fob open - --print`. Give the URL that comes back
/// to ``reply(from:)``.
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
    private static let lengthLimit = 32_768
    private static let nameLimit = 100

    /// - Parameters:
    ///   - clientID: A UUID that you keep, one for each account that you need. See ``newClientID()``.
    ///   - app: Your app's name, of at most 100 characters, which the user is shown.
    ///   - detail: More for the user, such as a server's name. It must be the same, or absent, on every call.
    ///   - secret: What the first reply gave. Without it, the user is asked.
    ///   - success: Where codes go. Only its query may change from call to call.
    ///   - error: Where failures go. It must lead to the same app or site as `success`.
    ///   - cancel: Where the user's refusal goes, under the same rule.
    /// - Throws: If Fob would refuse the request.
    public init(
        clientID: String, app: String, detail: String? = nil, secret: String? = nil, success: String,
        error: String? = nil, cancel: String? = nil
    ) throws(FetchCodeError) {
        let groups = clientID.split(separator: "-", omittingEmptySubsequences: false)
        guard groups.map(\.utf8.count) == [8, 4, 4, 4, 12],
            groups.joined().allSatisfy({ $0.isASCII && $0.isHexDigit })
        else { throw FetchCodeError("client_id must be a UUID. Make one with uuidgen, and keep it.") }
        guard app.nonBlank != nil else { throw FetchCodeError("client_app must give the app's name.") }
        for (name, text) in [("client_app", app), ("client_detail", detail), ("client_secret", secret)] {
            try Self.check(text ?? "", named: name)
        }
        (self.clientID, self.app, self.detail, self.secret) = (clientID.lowercased(), app, detail, secret)
        let success = try CallbackURL(success, named: "x-success")
        self.success = success
        self.error = try error.map { url throws(FetchCodeError) in
            try CallbackURL(url, named: "x-error", beside: success)
        }
        self.cancel = try cancel.map { url throws(FetchCodeError) in
            try CallbackURL(url, named: "x-cancel", beside: success)
        }
    }

    /// A random UUID.
    public static func newClientID() -> String { randomUUID() }

    /// The request as a URL. It holds the secret, so keep it out of logs.
    public var url: String {
        let items = [
            ("client_id", clientID), ("client_app", app), ("client_detail", detail),
            ("client_secret", secret),
            ("x-success", success.url.text()), ("x-error", error?.url.text()),
            ("x-cancel", cancel?.url.text()),
        ]
        return "fob://\(Self.host)/fetch-code?"
            + items.compactMap { name, value in value.map { "\(name)=\(PercentCoding.encode($0))" } }.joined(
                separator: "&")
    }

    private static func check(_ text: String, named name: String) throws(FetchCodeError) {
        guard text.unicodeScalars.count <= nameLimit else {
            throw FetchCodeError("\(name) is longer than \(nameLimit) characters, the limit.")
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

    /// Parameters that it does not know, such as `x-source`, are passed over.
    package init(url text: String) throws(FetchCodeError) {
        guard text.utf8.count <= Self.lengthLimit else {
            throw FetchCodeError(
                "The request is longer than \(ByteSize.formatted(Self.lengthLimit)), the limit.")
        }
        guard let url = StrictURL(text), Self.schemes.contains(url.scheme), url.host == Self.host,
            url.port == nil,
            url.path == "/fetch-code", url.fragment == nil
        else {
            throw FetchCodeError(
                "A request must be fob://\(Self.host)/fetch-code?… with its values percent-encoded.")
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
}

extension FetchCodeRequest: CustomStringConvertible, CustomReflectable {
    /// Without the secret.
    public var description: String { "a request of \(app) for a code" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension StrictURL {
    func uniqueParameters(among names: [String]? = nil) throws(FetchCodeError) -> [String: String] {
        var values: [String: String] = [:]
        for (name, value) in parameters where names?.contains(name) != false {
            guard values.updateValue(value, forKey: name) == nil else {
                // A secret that has lost its name must not be shown as one.
                let isKnown = name.count < 16 && name.isAlphanumeric(or: "-_")
                throw FetchCodeError("\(isKnown ? name : "A parameter") is given twice. Give it once.")
            }
        }
        return values
    }
}
