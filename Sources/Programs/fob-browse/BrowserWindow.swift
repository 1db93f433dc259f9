import FobDialogs
import FobGTK
import FobPrompts
import FobSession
import FobText
import FobWebView
import Observation

/// A small browser window, for signing in with a passkey.
@MainActor @Observable final class BrowserWindow {
    private let view = WebView()
    private let window: Window
    /// Of the document that is in the view, never of one that is on its way.
    private var origin = ""
    private var typed = ""
    private var state = (canGoBack: false, canGoForward: false, isLoading: false)

    init(of application: Application) {
        window = Window(
            of: application, title: "Fob Browser", icon: Release.applicationID, width: 1000, height: 720,
            isMaximized: false)
        enablePasskeys(in: view.widget.raw, agentAccess: .full)
    }

    /// `https://` is understood. `nil` for all but the web.
    nonisolated static func address(typed: String) -> String? {
        let text = typed.trimmed
        let start = text.prefix { $0 != "/" }.lowercased()
        if ["http:", "https:"].contains(start) { return text }
        guard !start.isEmpty, !start.contains(" "),
            start.split(separator: ":", omittingEmptySubsequences: false).dropFirst().allSatisfy({
                UInt16($0) != nil
            })
        else { return nil }
        return (StrictURL("http://\(start)")?.isSecureContext == true ? "http://" : "https://") + text
    }

    func open(_ address: String?) {
        let bar = TextField("Address", Editable(self, \.typed), onEnter: go)
        view.onNewDocument { self.origin = $0 ?? "" }
        view.onBadCertificate { [window] address in
            let text =
                "The certificate of \(StrictURL(address)?.host ?? "that site") cannot be trusted, so someone may be posing as it."
            showDialog(DialogRequest(.notice, "The Page Was Not Opened", text), over: window) { _ in }
        }
        view.onChange { [self] in
            state = (view.canGoBack, view.canGoForward, view.isLoading)
            if !bar.containsFocus { typed = Self.withoutUser(view.address) }
        }
        let commands = [
            MenuAction("Back", shortcut: "<Alt>Left", run: view.goBack),
            MenuAction("Forward", shortcut: "<Alt>Right", run: view.goForward),
            MenuAction("Reload", shortcut: "<Control>r|F5", run: view.reload),
            MenuAction("Address", shortcut: "<Control>l") { bar.focus() },
            MenuAction("Close", shortcut: "<Control>w|<Control>q", run: window.close),
        ]
        window.withContent(
            VBox {
                header
                bar.padded(6, 6)
                view.widget.fillingHeight()
            }
        ).shortcuts(commands, .beforeChildren).present()
        (address == nil ? bar : view.widget).focus()
        address.map(view.load)
    }

    /// `https://bank.example@evil.example` is evil.example.
    private static func withoutUser(_ address: String) -> String {
        var parts = address.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false)
        if parts.count > 2 { parts[2] = parts[2].split(separator: "@").last ?? "" }
        return parts.joined(separator: "/")
    }

    private var header: Widget {
        // It is the end of a long host that says whose it is.
        HeaderBar(Label(self.title).ellipsizedAtStart().leftToRight().styled("title")) {
            Button(icon: "go-previous-symbolic", "Back", run: view.goBack).enabled(if: self.state.canGoBack)
            Button(icon: "go-next-symbolic", "Forward", run: view.goForward).enabled(
                if: self.state.canGoForward)
            Button(icon: "view-refresh-symbolic", "Reload", run: view.reload)
        } end: {
            Spinner("Loading", isSpinning: self.state.isLoading)
        }
    }

    private var title: String {
        guard let url = StrictURL(origin) else { return "Fob Browser" }
        return url.isSecureContext ? origin : "\(origin) (not secure)"
    }

    private func go() {
        guard let address = Self.address(typed: typed) else {
            showDialog(
                DialogRequest(.notice, "That Is No Web Address", "Type one such as example.com."),
                over: window
            ) {
                _ in
            }
            return
        }
        view.widget.focus()
        view.load(address)
    }
}
