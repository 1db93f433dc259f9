import FobText
import FobWebAuthn

/// The replies that page.js and the bridges understand, as JSON text.
enum PageReply {
    static let notAllowed = error(WebAuthnError(CancellationError()))

    /// The page passes the request on to the browser's own WebAuthn.
    static let useBrowser = text(["useBrowser": true])

    /// The bridge holds the request, and offers the vault's passkeys at the page's fields.
    static let autofill = text(["isAutofill": true])

    /// The bridge sends the request again once its page is shown, or fails it with this error.
    static func wait(upTo timeout: Duration) -> String {
        text([
            "waitSeconds": Int(timeout.components.seconds),
            "error": WebAuthnError(CancellationError()).jsonForPage,
        ])
    }

    static func credential(_ credential: JSON) -> String { text(["credential": credential]) }

    static func error(_ error: WebAuthnError) -> String { text(["error": error.jsonForPage]) }

    static func status(hasVault: Bool) -> String { text(["hasVault": hasVault]) }

    private static func text(_ json: JSON) -> String { json.text }
}
