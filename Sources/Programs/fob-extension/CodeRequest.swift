import FobCommands
import FobGrants
import FobKeyAccounts
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault
import FobWebAuthn

/// The user's request to fill a one-time code into a page.
struct CodeRequest {
    let origin: String
    /// Whether the user wants to choose an account, even if one is linked to the site.
    let offersAllAccounts: Bool
    let cancellation: Cancellation

    /// Blocks while the user is asked. The extension learns the code, but nothing about the accounts or an error.
    func answer() -> JSON {
        var session: Session?
        defer { session?.finish() }
        do {
            guard let url = StrictURL(origin), url.isSecureContext, let page = Self.page(at: url) else {
                throw Failure("Fob fills codes only into pages that use HTTPS.")
            }
            let newSession = try makeSession(offeringBrowser: false, until: cancellation)
            session = newSession
            return ["code": try code(forOrigin: url.origin, page: page, in: newSession)]
        } catch {
            let wasDeclined = (session?.suppliedPrompter as? DialogPrompter)?.wasDeclined ?? false
            if !wasDeclined, !cancellation.isCancelled {
                showNotice("No Code Was Filled", Failure(error).fullMessage.description)
            }
            return ["error": "Fob did not provide a code."]
        }
    }

    private static func page(at url: StrictURL) -> WebPageAddress? {
        let domain = url.host.flatMap { $0.isDomainName ? WebOrigin.registrableDomain(of: $0) : nil }
        return WebPageAddress(url, registrableDomain: domain)
    }

    private func code(forOrigin origin: String, page: WebPageAddress, in session: Session) throws -> String? {
        let keys = SecurityKeyCodeSources(session: session) { key in
            showNotice("Touch Your Key", "Touch \(key.label).")
        }
        return try SiteCodeProvider(origin: origin, page: page, session: session, keys: keys)
            .code(offeringAllAccounts: offersAllAccounts)
    }
}

private func showNotice(_ title: String, _ text: String) {
    try? DialogRequest(.notice, title, text).showInAppWithoutWaiting()
}
