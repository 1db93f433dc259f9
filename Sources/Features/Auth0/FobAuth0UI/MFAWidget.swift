import FobAuth0
import FobAuth0Screens
import FobDialogs
import FobGTK
import FobLinux
import FobPasskeys
import FobSession

/// Makes the widget in which a user sees, adds, renames and removes their authentication methods.
///
/// It is made of libadwaita's widgets, so it follows your app's theme. It has the CSS class `fob-mfa` for your own rules.
/// Call this on the GTK thread, and put the widget in a window before the main loop next turns.
///
/// - Parameters:
///   - domain: The tenant's domain, such as `example.eu.auth0.com`.
///   - clientID: The client ID of a native application.
///   - audience: By default that of the My Account API, `https://DOMAIN/me/`.
///   - tokenProvider: By default the user logs in through their browser, and stays logged in as long as the widget lasts.
/// - Returns: A `GtkWidget *`.
@MainActor public func makeMFAWidget(
    domain: String, clientID: String, audience: String? = nil, tokenProvider: (any TokenProvider)? = nil
) throws(Auth0Error) -> UnsafeMutableRawPointer {
    let tenant = try Tenant(domain: domain, clientID: clientID, audience: audience)
    return try makeMFAWidget(configuration: Auth0Configuration(tenant: tenant), tokenProvider: tokenProvider)
}

/// Makes the widget from a configuration, which can come from a file.
///
/// - Parameters:
///   - configuration: The tenant, whether the default login uses DPoP, and where passkeys are added.
///   - tokenProvider: By default the user logs in through their browser, and stays logged in as long as the widget lasts.
/// - Returns: A `GtkWidget *`.
@MainActor public func makeMFAWidget(
    configuration: Auth0Configuration, tokenProvider: (any TokenProvider)? = nil
)
    throws(Auth0Error) -> UnsafeMutableRawPointer
{
    let tokens = tokenProvider ?? Login(configuration, route: .systemBrowser)
    return try makeMFAWidget(
        account: MyAccount(configuration.tenant, tokens: tokens), subtitle: configuration.tenant.label,
        passkeys: configuration.passkeys)
}

/// Makes the widget for any account, such as one that a test provides or one with its own transport.
///
/// - Parameters:
///   - account: What the widget reads and changes.
///   - subtitle: The text under the page's title, such as the tenant's domain.
///   - passkeys: Where passkeys are added.
/// - Returns: A `GtkWidget *`.
@MainActor public func makeMFAWidget(
    account: any AccountOperations, subtitle: String, passkeys: PasskeyConfiguration = .init()
) throws(Auth0Error) -> UnsafeMutableRawPointer {
    Application.attachToHostApplication()
    var widget: Widget?
    let model = MFAModel(account: account) { options, origin in
        try await createPasskey(options, origin: origin) { widget?.window }
    }
    model.passkeyConfiguration = passkeys
    widget = mfaView(model, title: subtitle, copy: copyToClipboard)
    guard let pointer = widget?.raw else { throw Auth0Error(.other, "GTK could not make the widget.") }
    return pointer
}

extension Login.Route {
    /// Logs in through the desktop's default browser, from a GTK app.
    public static let systemBrowser = browser(open: { url in
        try await MainActor.run { try Application.open(url) }
    })
}

/// Creates a passkey with Fob's WebAuthn client, whose dialogs appear over `window`.
@MainActor private func createPasskey(
    _ options: String, origin: String, over window: @escaping @MainActor () -> Window?
) async throws -> String {
    try await Cancellation.run { cancellation in
        Result {
            let ceremony = try PasskeyCeremony(until: cancellation, agentAccess: .askOnly) {
                await askInDialog($0, over: window)
            }
            return try ceremony.register(options, origin: origin)
        }
    }.get()
}
