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
    /// The origin of the document that the view shows. A page that is still loading must not lend its name to that.
    private var origin = ""
    private var addressText = ""
    private var canGoBack = false
    private var canGoForward = false
    private var isLoading = false

    init(of application: Application) {
        window = Window(
            of: application, title: "Fob Browser", icon: Release.applicationID, width: 1000, height: 720,
            isMaximized: false)
        enablePasskeys(in: view.widget.raw, agentAccess: .full)
    }

    func open(_ address: String?) {
        let bar = TextField("Address", Editable(self, \.addressText), onEnter: openTypedAddress)
        view.onNewDocument { self.origin = $0 ?? "" }
        view.onBadCertificate { self.reportBadCertificate(of: $0) }
        view.onChange { [self] in
            canGoBack = view.canGoBack
            canGoForward = view.canGoForward
            isLoading = view.isLoading
            if !bar.containsFocus { addressText = WebAddress.withoutUserInfo(view.address) }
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

    private var header: Widget {
        // A long host is shortened at the start, because its end says who owns it.
        HeaderBar(Label(self.title).ellipsizedAtStart().leftToRight().styled("title")) {
            Button(icon: "go-previous-symbolic", "Back", run: view.goBack).enabled(if: self.canGoBack)
            Button(icon: "go-next-symbolic", "Forward", run: view.goForward).enabled(
                if: self.canGoForward)
            Button(icon: "view-refresh-symbolic", "Reload", run: view.reload)
        } end: {
            Spinner("Loading", isSpinning: self.isLoading)
        }
    }

    private var title: String {
        guard let url = StrictURL(origin) else { return "Fob Browser" }
        return url.isSecureContext ? origin : "\(origin) (not secure)"
    }

    private func openTypedAddress() {
        guard let address = WebAddress.normalized(addressText) else {
            return showNotice("Not a Web Address", "Type an address such as example.com.")
        }
        view.widget.focus()
        view.load(address)
    }

    private func reportBadCertificate(of address: String) {
        let text =
            StrictURL(address)?.host.map { "The certificate of \($0) cannot be trusted." }
            ?? "The site's certificate cannot be trusted."
        showNotice("The Page Was Not Opened", "\(text) Someone may be impersonating the site.")
    }

    private func showNotice(_ title: String, _ text: String) {
        showDialog(DialogRequest(.notice, title, text), over: window) { _ in }
    }
}
