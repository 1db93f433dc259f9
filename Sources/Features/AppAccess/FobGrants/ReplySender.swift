import FobBroker
import FobLinux

/// Delivers a reply to the app that asked for a code.
package protocol ReplySender {
    /// Whether a reply's URL is opened, which starts an app. If not, the URL is only printed.
    var opensReplies: Bool { get }

    /// The app that opens URLs with this scheme, if there is one.
    func handler(of scheme: String) throws -> URLOpener.Handler?

    func deliver(_ reply: FetchCodeReply, at url: String) throws
}
