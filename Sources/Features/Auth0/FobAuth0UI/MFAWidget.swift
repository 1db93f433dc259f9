import FobAuth0
import FobAuth0Screens
import FobClipboardExpiry
import FobClipboardOwner
import FobDialogs
import FobGTK
import FobLinux
import FobPasskeys
import FobSession

/// Makes the whole widget in which a user sees, adds, renames and removes their authentication methods.
///
/// It is made of libadwaita's widgets, so it follows your app's theme, and has the CSS class `fob-mfa` for your own rules.
/// Call this on the GTK thread, and put the widget in a window before the main loop next turns.
///
/// - Parameters:
///   - audience: By default `https://DOMAIN/me/`.
///   - tokenProvider: By default the user logs in through their browser, for as long as the widget lasts.
/// - Returns: A `GtkWidget *`.
@MainActor public func makeMFAWidget(
    domain: String, clientID: String, audience: String? = nil, tokenProvider: (any TokenProvider)? = nil
) throws(Auth0Error) -> UnsafeMutableRawPointer {
    let tenant = try Tenant(domain: domain, clientID: clientID, audience: audience)
    Application.attachToHostApplication()
    var widget: Widget?
    let model = MFAModel(MyAccount(tenant, tokens: tokenProvider ?? Login(tenant, route: .systemBrowser))) {
        options, origin in
        try await createPasskey(options, origin: origin) { widget?.window }
    }
    widget = mfaView(model, title: tenant.label, copy: copy)
    guard let pointer = widget?.raw else { throw Auth0Error(.other, "GTK could not make the widget.") }
    return pointer
}

extension Login.Route {
    /// Through the desktop's browser, for a GTK app.
    public static let systemBrowser = browser { url in try await MainActor.run { try Application.open(url) }
    }
}

/// A thread holds the clipboard, because Fob's programs need not be installed beside the host.
@MainActor private func copy(secret: String) async -> Bool {
    let isProtected = await withCheckedContinuation { continuation in
        runOnNewThread {
            guard let owner = connectToClipboard(in: .current), (try? owner.offer(secret)) != nil else {
                return continuation.resume(returning: false)
            }
            continuation.resume(returning: true)
            owner.serve(until: ClipboardDeadline(seconds: 30, permit: nil, ownsProcess: false))
        }
    }
    if !isProtected { WindowClipboard.copy(secret) }
    return isProtected
}

/// By Fob's WebAuthn client, whose dialogs go over the window.
@MainActor private func createPasskey(
    _ options: String, origin: String, over window: @escaping @MainActor () -> Window?
) async throws -> String {
    try await Cancellation.run { cancellation in
        Result {
            let ceremony = try VaultCeremony(until: cancellation, agentAccess: .askOnly) {
                await askInDialog($0, over: window)
            }
            return try ceremony.register(options, origin: origin)
        }
    }.get()
}
