import FoundationEssentials

extension FetchCodeRequest {
    /// Makes a request from a `UUID` and `URL`s.
    ///
    /// - Parameters:
    ///   - clientID: An ID that you store, one for each account that you need.
    ///   - app: Your app's name, of at most 100 characters, which the user is shown.
    ///   - detail: More for the user, such as a server's name. It must be the same, or absent, on every call.
    ///   - secret: The secret from the first reply. Without it, the user is asked.
    ///   - success: Where codes go. Only its query may change from call to call.
    ///   - error: Where failures go. It must lead to the same app or site as `success`.
    ///   - cancel: Where Fob goes if the user cancels. It must lead to the same app or site too.
    /// - Throws: If Fob would refuse the request.
    public init(
        clientID: UUID, app: String, detail: String? = nil, secret: String? = nil, success: URL,
        error: URL? = nil, cancel: URL? = nil
    ) throws(FetchCodeError) {
        try self.init(
            clientID: clientID.uuidString, app: app, detail: detail, secret: secret,
            success: success.absoluteString, error: error?.absoluteString, cancel: cancel?.absoluteString)
    }

    /// The request as a `URL`. It holds the secret, so keep it out of logs.
    public func asURL() throws(FetchCodeError) -> URL {
        guard let url = URL(string: url) else { throw FetchCodeError("The request is not a valid URL.") }
        return url
    }

    /// Reads the `URL` that Fob opened.
    ///
    /// - Throws: If the URL is not one of this request's callbacks with a reply added.
    public func reply(from url: URL) throws(FetchCodeError) -> FetchCodeReply {
        try reply(from: url.absoluteString)
    }

    /// The URL that Fob would open to give `reply`, for testing your app without Fob.
    ///
    /// It is `nil` if the request has no callback for such a reply, or if `URL` cannot hold that callback unchanged.
    public func replyURL(for reply: FetchCodeReply) -> URL? {
        url(for: reply).flatMap { URL(string: $0, encodingInvalidCharacters: false) }
    }
}
