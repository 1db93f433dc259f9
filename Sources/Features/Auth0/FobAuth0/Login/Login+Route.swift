import FobText
import FoundationEssentials

/// What the tenant returned when the user logged in.
struct Authorization {
    let tokenResponse: JSON
    /// The nonce that the ID token must hold, if the flow has one.
    let nonce: String?
}

extension Login {
    /// How the user reaches Auth0's login page.
    public struct Route: Sendable {
        let authorize: @Sendable (Issuer, _ parameters: [String: String]) async throws -> Authorization
        /// Shows the page that ends the browser's session at the tenant.
        package var openLogoutPage: (@Sendable (_ url: String) async throws -> Void)?

        /// Logs in through a browser on this computer, by the authorization code flow with PKCE.
        ///
        /// - Parameters:
        ///   - port: The port of the callback. The application must allow `http://127.0.0.1:PORT/callback`.
        ///   - open: Shows a URL in the system's browser: the login page, or the logout page.
        public static func browser(
            port: UInt16 = 8917, open: @escaping @Sendable (String) async throws -> Void
        ) -> Route {
            Route(
                authorize: { try await $0.authorizeInBrowser($1, port: port, open: open) },
                openLogoutPage: open)
        }

        /// Logs in by the device flow, for a computer with no browser.
        ///
        /// - Parameter show: Tells the user to open a URL on another device, and to check or enter a code there.
        public static func device(show: @escaping @Sendable (_ url: String, _ code: String) async -> Void)
            -> Route
        {
            Route(authorize: { try await $0.authorizeOnAnotherDevice($1, show: show) })
        }

        // The attribute keeps a trailing closure that fits both forms from being ambiguous.

        /// Like ``browser(port:open:)``, but gives a `URL`.
        @_disfavoredOverload public static func browser(
            port: UInt16 = 8917, openURL: @escaping @Sendable (URL) async throws -> Void
        ) -> Route {
            browser(port: port, open: { try await openURL(url(from: $0)) })
        }

        /// Like ``device(show:)``, but gives a `URL`.
        @_disfavoredOverload public static func device(
            showURL: @escaping @Sendable (_ url: URL, _ code: String) async -> Void
        ) -> Route {
            Route(authorize: { issuer, parameters in
                try await issuer.authorizeOnAnotherDevice(parameters) { await showURL(try url(from: $0), $1) }
            })
        }

        private static func url(from text: String) throws -> URL {
            guard let url = URL(string: text) else { throw Auth0Error.unreadableResponse }
            return url
        }
    }
}
