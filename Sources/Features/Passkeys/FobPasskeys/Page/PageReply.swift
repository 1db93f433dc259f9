import FobText
import FobWebAuthn

/// The replies that page.js understands, as JSON text.
enum PageReply {
    static let notAllowed = error(WebAuthnError(CancellationError()))

    /// The page passes the request on to the browser's own WebAuthn.
    static let useBrowser = text(["useBrowser": true])

    static func credential(_ credential: JSON) -> String { text(["credential": credential]) }

    static func error(_ error: WebAuthnError) -> String { text(["error": error.jsonForPage]) }

    static func status(hasVault: Bool) -> String { text(["hasVault": hasVault]) }

    private static func text(_ json: JSON) -> String { json.text }
}
