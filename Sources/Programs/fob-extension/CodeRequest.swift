import FobCommands
import FobGrants
import FobImages
import FobKeyAccounts
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault
import FobWebAuthn

/// The user's request for a page's one-time code, or to add the account that the page offers.
struct CodeRequest {
    enum Verb: String {
        case code
        /// The page has no field for the code.
        case copyCode
        /// The extension could not fill the code that it was given, and hands it back.
        case copyUnfilled
        case addAccount
    }

    let verb: Verb
    let message: JSON
    let cancellation: Cancellation

    /// Blocks while the user is asked. The extension learns the code, but nothing about the accounts or an error.
    func answer() -> JSON {
        var session: Session?
        defer { session?.finish() }
        do {
            let newSession = try makeSession(until: cancellation)
            session = newSession
            return try verb == .copyUnfilled ? copyUnfilled(in: newSession) : giveCode(in: newSession)
        } catch {
            let wasDeclined = (session?.suppliedPrompter as? DialogPrompter)?.wasDeclined ?? false
            if !wasDeclined, !cancellation.isCancelled {
                let title = verb == .addAccount ? "Could Not Finish the Setup" : "No Code Was Filled"
                showNotice(title, Failure(error).fullMessage.description)
            }
            return ["error": "Fob did not provide a code."]
        }
    }

    private func giveCode(in session: Session) throws -> JSON {
        let destination = try destination()
        // A missing clipboard must show before an HOTP counter advances.
        let copier = try destination.hasField ? nil : CodeCopier(session: session)
        guard let code = try code(for: destination, in: session) else { return ["code": JSON.null] }
        guard let copier else { return ["code": code] }
        return ["isCopied": copier.copy(code, because: "Fob found no empty field for it.")]
    }

    private func copyUnfilled(in session: Session) throws -> JSON {
        let code = message["code"].string
        guard code.count <= 10, code.isAlphanumeric(or: "") else { throw Failure("That is not a code.") }
        return [
            "isCopied": try CodeCopier(session: session).copy(
                code, because: "It did not fit the page's field.")
        ]
    }

    private func code(for destination: CodeDestination, in session: Session) throws -> String? {
        if verb == .addAccount {
            return try SiteAccountAdder(for: destination, session: session).add(from: offer())
        }
        let keys = SecurityKeyCodeSources(session: session) { key in
            showNotice("Touch Your Key", "Touch \(key.label).")
        }
        return try SiteCodeProvider(for: destination, session: session, keys: keys)
            .code(offeringAllAccounts: message["isChoosing"].isTrue)
    }

    /// The frame with the field, if it is of the same site as the page that the user sees. Otherwise that page.
    private func destination() throws -> CodeDestination {
        // The extension of release 0.1.0 sends only the origin, and only if there is a field.
        let hasField = verb != .copyCode && message["hasField"] != .bool(false)
        let origin = message["origin"].string
        let frame = try Self.destination(at: origin, hasField: hasField)
        let top = try Self.destination(at: message["topOrigin"].string.nonBlank ?? origin, hasField: false)
        let isSameSite = frame.page.registrableDomain == top.page.registrableDomain
        return isSameSite ? frame : top
    }

    private static func destination(at origin: String, hasField: Bool) throws -> CodeDestination {
        let url = StrictURL(origin)
        let domain = url?.host.flatMap { $0.isDomainName ? WebOrigin.registrableDomain(of: $0) : nil }
        guard let url, url.isSecureContext, let page = WebPageAddress(url, registrableDomain: domain) else {
            throw Failure("Fob works only with pages that use HTTPS.")
        }
        return CodeDestination(origin: url.origin, page: page, hasField: hasField)
    }

    private func offer() -> PageOffer {
        let offer = message["offer"]
        // Without a picture, or without the scanner, the page's links and keys can still be read.
        let qrTexts = Base64.decode(offer["picture"].string).flatMap { try? QRScanClient.scanImage($0) }
        return PageOffer(
            chosen: offer["chosen"].string, qrTexts: qrTexts ?? [], links: offer["links"].items.map(\.string),
            keys: offer["keys"].items.map(\.string))
    }
}

func showNotice(_ title: String, _ text: String) {
    try? DialogRequest(.notice, title, text).showInAppWithoutWaiting()
}
