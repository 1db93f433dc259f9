internal import CFobWebKit
import FobDialogs
import FobGTK
import FobPasskeys
import FobSession
import FobText

/// Gives a `WebKitWebView` passkeys: on security keys, and in the user's Fob vault if they have one.
///
/// Call it once for each view, on the GTK thread and before the view loads anything. The dialogs are libadwaita's, so
/// this initializes that library.
///
/// ```swift
/// let view = webkit_web_view_new()
/// enablePasskeys(in: view)
/// ```
///
/// - Returns: False, having done nothing, if `webView` is no web view or shares its user content manager with one
///   that has passkeys: their messages could not be told apart.
@MainActor @discardableResult public func enablePasskeys(in webView: UnsafeMutableRawPointer?) -> Bool {
    enablePasskeys(in: webView, agentAccess: .askOnly)
}

@MainActor @discardableResult package func enablePasskeys(
    in webView: UnsafeMutableRawPointer?, agentAccess: AgentClient.Access
) -> Bool {
    guard let webView,
        g_type_check_instance_is_a(
            webView.assumingMemoryBound(to: GTypeInstance.self), webkit_web_view_get_type()) != 0
    else { return false }
    Application.attachToHostApplication()
    let view = WebView(Widget(borrowing: webView))
    var origin: String?
    let session = PageRequestHandler { question in
        showDialog(question, over: view.widget.window) { _ in }
    } makeCeremony: { cancellation in
        try VaultCeremony(until: cancellation, agentAccess: agentAccess) { question in
            await askInDialog(question) { view.widget.window }
        }
    }
    let isListening = view.listen(as: "fob") { text, reply in
        let message = (try? JSON(parsing: text)) ?? .null
        guard !message.has("cancel") else {
            session.cancel(message["cancel"].string)
            return reply("")
        }
        // A page that has been left can still speak, after the next one is in the view.
        let (own, ancestors) = (message["origin"].string, message["ancestors"].items.map(\.string))
        guard message["isSecure"].isTrue, ancestors.last ?? own == origin, !view.hasCertificateErrors else {
            return reply(PageRequestHandler.refusal)
        }
        session.receive(
            message["request"].string, id: message["id"].string,
            from: PageRequestHandler.Frame(
                origin: own, ancestors: ancestors, isActivated: message["isActivated"].isTrue), reply: reply)
    }
    guard isListening else { return false }
    view.inject(PageRequestHandler.script, world: nil)
    view.inject(String(decoding: PackageResources.bridge_js, as: UTF8.self), world: "fob")
    view.onNewDocument {
        origin = $0
        session.reset()
    }
    return true
}
