import FobText

/// A URL that is safe to send a reply to.
package struct CallbackURL: Hashable, Sendable {
    package let url: StrictURL

    /// The parameters that a reply adds.
    static let replyNames = ["code", "client_secret", "errorCode", "errorMessage"]

    private static let lengthLimit = 2048
    /// What RFC 3986 allows in a URL besides letters and digits.
    private static let allowedPunctuation = "-._~:/?#[]@!$&'()*+,;=%"

    /// Schemes that run or show content, reach files or other computers, or lead back to Fob.
    private static let refusedSchemes =
        FetchCodeRequest.schemes + [
            "otpauth", "otpauth-migration", "checkem",
            "javascript", "vbscript", "data", "blob", "about", "view-source", "jar",
            "file", "filesystem", "resource", "admin", "trash", "recent",
            "ftp", "ftps", "sftp", "ssh", "telnet", "smb", "nfs", "afp", "dav", "davs", "ws", "wss",
            "mailto", "sms", "tel",
        ]

    /// - Parameters:
    ///   - name: The request's parameter that holds this URL, for errors.
    ///   - success: For an error or cancel callback, the success callback whose app or site it must lead to.
    init(_ text: String, named name: String, sameAppAs success: CallbackURL? = nil) throws(FetchCodeError) {
        guard text.utf8.count <= Self.lengthLimit else {
            throw FetchCodeError(
                "\(name) is longer than \(Self.lengthLimit.withThousandsSeparators) bytes, the limit.")
        }
        guard text.isAlphanumeric(or: Self.allowedPunctuation), let url = StrictURL(text),
            !url.isWebWithoutHost
        else {
            throw FetchCodeError(
                "\(name) must be a whole URL such as myapp://done, percent-encoded and without a user name.")
        }
        let isUnencryptedOnNetwork = url.scheme == "http" && !url.isLoopback
        guard !Self.refusedSchemes.contains(url.scheme), !isUnencryptedOnNetwork else {
            throw FetchCodeError(
                "\(name) cannot use \(url.scheme):. Use the app's own scheme, https, or http on loopback.")
        }
        if let reserved = url.parameters.first(where: { Self.replyNames.contains($0.name) }) {
            throw FetchCodeError("\(name) already has '\(reserved.name)', which the reply needs. Rename it.")
        }
        if let success, !url.leadsToSameApp(as: success.url) {
            throw FetchCodeError("\(name) must lead to the same app or site as x-success.")
        }
        self.url = url
    }

    /// The URL without its query. A grant stores this text, and matches only requests that have the same.
    package var destination: String { url.withoutQuery }

    /// Whether a reply would leave this computer.
    package var isRemote: Bool { url.isWeb && !url.isLoopback }

    /// Whether `reply` is this URL with only a reply's parameters added.
    func matches(reply: StrictURL) -> Bool {
        let ownParameters = reply.parameters.filter { !Self.replyNames.contains($0.name) }
        return reply.withoutQuery == destination && ownParameters.elementsEqual(url.parameters, by: ==)
    }
}

extension StrictURL {
    fileprivate var isWebWithoutHost: Bool { isWeb && (host ?? "").isEmpty }

    /// A site is known by its origin, and an app by its scheme.
    fileprivate func leadsToSameApp(as other: StrictURL) -> Bool {
        isWeb ? origin == other.origin : scheme == other.scheme
    }

    fileprivate var withoutQuery: String {
        var text = origin
        text += isWeb && path.isEmpty ? "/" : path
        if let fragment { text += "#" + fragment }
        return text
    }
}
