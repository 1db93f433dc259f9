internal import CFobWebKit
import FobGTK
import FobPasskeys
import FobText

/// Fetches a document through a view's network session, and so through its proxy, with no cookies or referrer.
///
/// WebKit can do that only from a page. So each request gets a hidden view of its own, which no site can reach.
@MainActor final class SessionFetcher {
    /// Each view starts a process, and a page can ask again and again.
    private static let viewLimit = 3
    /// The policy keeps every redirect on HTTPS.
    private static let page = #"<meta http-equiv="Content-Security-Policy" content="connect-src https:">"#

    private let view: WebView
    private var viewCount = 0

    init(sharingSessionOf view: WebView) { self.view = view }

    func fetch(_ url: String, _ completion: @escaping @Sendable (JSON) -> Void) {
        guard view.widget.isAlive, viewCount < Self.viewLimit else { return completion(.null) }
        viewCount += 1
        let pointer = g_object_ref_sink(fob_web_view_new(webkit_web_view_get_network_session(view.pointer)))
        let hidden = WebView(Widget(borrowing: pointer))
        var isFinished = false
        let finish = { (response: JSON) in
            guard !isFinished else { return }
            isFinished = true
            self.viewCount -= 1
            completion(response)
            MainLoop.soon { g_object_unref(pointer) }
        }
        _ = hidden.addMessageHandler(inWorld: "fetch") { text, reply in
            reply("")
            finish((try? JSON(parsing: text)) ?? .null)
        }
        let script = PageRequestHandler.fetchingScript
        let call = "fetchRelatedOrigins(\(JSON.string(url).text))"
        hidden.inject(
            "\(script); \(call).then((r) => webkit.messageHandlers.fetch.postMessage(JSON.stringify(r)))",
            world: "fetch")
        MainLoop.after(seconds: 10) { finish(.null) }
        "https://*/*".withCString { webkit_web_view_set_cors_allowlist(hidden.pointer, [$0, nil]) }
        webkit_web_view_load_html(hidden.pointer, Self.page, nil)
    }
}
