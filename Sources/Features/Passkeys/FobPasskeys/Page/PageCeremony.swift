import FobSession
import FobText
import FobWebAuthn

/// Runs a page's registration or sign-in, and decides what the page and the user each learn of the result.
struct PageCeremony {
    /// The raw values are the verbs that page.js sends.
    enum Operation: String {
        case create = "create"
        case get = "get"
    }

    struct Outcome {
        let reply: String
        /// Whether the page got a credential.
        var hasSucceeded = false
        /// Whether the page got `NotAllowedError`.
        var wasDenied = false
        /// An explanation for the user, which the page must not see.
        var notice: String?
    }

    let operation: Operation
    let options: JSON
    let caller: Caller
    /// The record ID of the passkey that the user chose in autofill. It is empty if they chose no one passkey.
    let choice: String?
    let offersBrowser: Bool

    /// Blocks until the ceremony has ended and the vault has synced.
    func run(_ makeCeremony: () throws -> PasskeyCeremony, completion: (Outcome) -> Void) {
        var ceremony: PasskeyCeremony
        do {
            ceremony = try makeCeremony()
        } catch {
            return completion(outcome(of: error, in: nil))
        }
        ceremony.autofillChoice = choice
        if offersBrowser {
            ceremony.offersBrowser = true
            ceremony.offered.removeAll { $0 == .securityKey }
        }
        ceremony.passphraseFileVerifies = false
        do {
            let reply = PageReply.credential(try credential(from: ceremony.client))
            completion(Outcome(reply: reply, hasSucceeded: true))
        } catch {
            completion(outcome(of: error, in: ceremony))
        }
        // The page has its reply by now, so a slow sync folder does not delay it.
        ceremony.session.finish()
    }

    private func credential(from client: BlockingClient) throws -> JSON {
        switch operation {
        case .create: try client.create(.root(options), from: caller).json
        case .get: try client.get(.root(options), from: caller).json
        }
    }

    private func outcome(of error: any Error, in ceremony: PasskeyCeremony?) -> Outcome {
        let wasCanceled = error is CancellationError
        let hasAskedUser = ceremony?.hasAsked ?? false
        // If Fob fails before it has asked anything, the page works as it would without the extension.
        let canFallBack = offersBrowser && !wasCanceled && !hasAskedUser
        if error is PasskeyCeremony.UseBrowserInstead || canFallBack {
            return Outcome(reply: PageReply.useBrowser)
        }

        let webAuthnError = WebAuthnError(error)
        var outcome = Outcome(
            reply: PageReply.error(webAuthnError), wasDenied: webAuthnError.code == .notAllowed)
        // The user needs no explanation of their own choice, and the site explains an existing registration.
        guard let ceremony, !ceremony.wasDeclined, !wasCanceled, webAuthnError.code != .alreadyRegistered
        else {
            return outcome
        }
        if hasAskedUser || outcome.wasDenied { outcome.notice = webAuthnError.message }
        return outcome
    }
}
