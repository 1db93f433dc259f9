import FobText

/// A URL that a reply may go to.
package struct CallbackURL: Hashable, Sendable {
    package let url: StrictURL

    static let lengthLimit = 2048
    static let replyNames = ["code", "client_secret", "errorCode", "errorMessage"]

    /// Those that run or show content, reach files or other machines, or come back to Fob.
    private static let refusedSchemes =
        FetchCodeRequest.schemes + [
            "otpauth", "otpauth-migration", "checkem",
            "javascript", "vbscript", "data", "blob", "about", "view-source", "jar",
            "file", "filesystem", "resource", "admin", "trash", "recent",
            "ftp", "ftps", "sftp", "ssh", "telnet", "smb", "nfs", "afp", "dav", "davs", "ws", "wss",
            "mailto", "sms", "tel",
        ]

    /// - Parameter success: The callback that an error or a cancel is tied to.
    init(_ text: String, named name: String, beside success: CallbackURL? = nil) throws(FetchCodeError) {
        guard text.utf8.count <= Self.lengthLimit else {
            throw FetchCodeError(
                "\(name) is longer than \(Self.lengthLimit.withThousandsSeparators) bytes, the limit.")
        }
        guard text.isAlphanumeric(or: "-._~:/?#[]@!$&'()*+,;=%"), let url = StrictURL(text),
            !url.isWeb || url.host?.isEmpty == false
        else {
            throw FetchCodeError(
                "\(name) must be a whole URL such as myapp://done, percent-encoded and without a user name.")
        }
        guard !Self.refusedSchemes.contains(url.scheme), url.scheme != "http" || url.isLoopback else {
            throw FetchCodeError(
                "\(name) cannot use \(url.scheme):. Use the app's own scheme, https, or http on loopback.")
        }
        if let taken = url.parameters.first(where: { Self.replyNames.contains($0.name) }) {
            throw FetchCodeError("\(name) already has '\(taken.name)', which the reply needs. Rename it.")
        }
        if let success, url.isWeb ? url.origin != success.url.origin : url.scheme != success.url.scheme {
            throw FetchCodeError("\(name) must lead to the same app or site as x-success.")
        }
        self.url = url
    }

    /// What a grant is pinned to.
    package var destination: String { url.withoutQuery }

    package var isRemote: Bool { url.isWeb && !url.isLoopback }

    /// Whether `reply` is this URL with only a reply's items added.
    func matches(reply: StrictURL) -> Bool {
        reply.withoutQuery == destination
            && reply.parameters.filter { !Self.replyNames.contains($0.name) }.elementsEqual(
                url.parameters, by: ==)
    }
}

extension StrictURL {
    fileprivate var withoutQuery: String {
        origin + (isWeb && path.isEmpty ? "/" : path) + (fragment.map { "#" + $0 } ?? "")
    }
}
