internal import CFobWebKit
import FobGTK
import FobSession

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
/// - Parameter webView: A pointer to the `WebKitWebView`.
/// - Returns: `false` if nothing was done. Either `webView` is not a web view, or it shares its user content manager
///   with a view that has passkeys, so that their messages could not be told apart.
@MainActor @discardableResult public func enablePasskeys(in webView: UnsafeMutableRawPointer?) -> Bool {
    enablePasskeys(in: webView, agentAccess: .askOnly)
}

@MainActor @discardableResult package func enablePasskeys(
    in webView: UnsafeMutableRawPointer?, agentAccess: AgentClient.Access
) -> Bool {
    guard let webView else { return false }
    let instance = webView.assumingMemoryBound(to: GTypeInstance.self)
    guard g_type_check_instance_is_a(instance, webkit_web_view_get_type()) != 0 else { return false }
    Application.attachToHostApplication()
    return PasskeyBridge(WebView(Widget(borrowing: webView)), agentAccess: agentAccess).install()
}
