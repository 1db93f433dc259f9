import FobAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault
import FobWebAuthn

/// One registration or sign-in with the vault or a security key, from a site's options to the credential's JSON.
///
/// Its calls block while the user is asked.
package struct PasskeyCeremony {
    /// Where a passkey is stored.
    package enum AuthenticatorKind: Sendable {
        case vault
        case securityKey
    }

    /// The user chose the browser's own WebAuthn, or only the browser can serve the request.
    package struct UseBrowserInstead: Error {
        package init() {}
    }

    let session: Session
    let cancellation: Cancellation
    /// The authenticators that the user may choose from, the default first.
    package var offered: [AuthenticatorKind]
    /// Whether the user consented beforehand. That counts as presence, but not as verification.
    package var hasConsent = false
    /// A query that chooses among the site's accounts.
    package var account: Query?
    /// The ID of the ``PasskeyOffer/Choice`` that began the ceremony. The user must still consent.
    var autofillChoice: String?
    /// The security key's PIN, if a script supplied it. It is tried once.
    package var pin: Secret?
    /// Shows an instruction, such as to touch the key, when there is no prompter.
    package var showInstruction: (String) -> Void = { _ in }
    /// Whether every consent dialog also offers to leave the request to the browser's own WebAuthn.
    package var offersBrowser = false
    /// Whether the passphrase file stands in for the user. It does for a script, which is given it on purpose, but
    /// not for a web page, since whoever sits at a browser gets what the browser has inherited.
    package var passphraseFileVerifies = true

    /// By default the ceremony offers the vault, if there is one, and security keys.
    package init(session: Session, until cancellation: Cancellation) {
        self.session = session
        self.cancellation = cancellation
        offered = session.store.isNew ? [.securityKey] : [.vault, .securityKey]
    }

    /// Creates a ceremony on the user's own vault, whose questions `ask` shows in dialogs.
    ///
    /// - Parameter canConverse: Whether `ask` shows Fob's own dialogs, which can stay open.
    package init(
        until cancellation: Cancellation, environment: Environment = .current,
        agentAccess: AgentClient.Access, canConverse: Bool = true,
        ask: @escaping @Sendable (DialogRequest) async -> DialogRequest.Answer?
    ) throws {
        let prompter = DialogPrompter(until: cancellation, canConverse: canConverse) { request, dismissal in
            dismissal.wait { await ask(request) }
        }
        let session = try Session(
            home: DataDirectory(environment).data, environment: environment, prompter: prompter,
            agentAccess: agentAccess, isAttended: false, warn: prompter.tell)
        self.init(session: session, until: cancellation)
    }

    package func create(_ options: [UInt8], origin: String) throws(WebAuthnError) -> JSON {
        do { return try client.create(.root(options), origin: origin).json } catch {
            throw WebAuthnError(error)
        }
    }

    package func get(_ options: [UInt8], origin: String) throws(WebAuthnError) -> JSON {
        do { return try client.get(.root(options), origin: origin).json } catch { throw WebAuthnError(error) }
    }

    /// Registers with a server that is not a web page, so errors have no browser names.
    ///
    /// It throws `CancellationError` if the user cancels a dialog.
    package func register(_ options: String, origin: String) throws -> String {
        do {
            return try create(Array(options.utf8), origin: origin).text
        } catch {
            if wasDeclined { throw CancellationError() }
            if error.code == .alreadyRegistered {
                throw Failure(
                    "The vault or security key that you chose already has a passkey for this account.")
            }
            throw error.cause
        }
    }

    var client: BlockingClient {
        BlockingClient(authenticator: AuthenticatorChooser(ceremony: self), until: cancellation)
    }

    var securityKeyContext: SecurityKeyContext {
        SecurityKeyContext(
            prompter: session.approvalPrompter, suppliedPIN: pin, until: cancellation,
            showInstruction: showInstruction)
    }

    /// Whether the user has answered or canceled a dialog.
    var hasAsked: Bool { dialogs?.hasAsked ?? false }

    /// Whether the user canceled the last dialog.
    var wasDeclined: Bool { dialogs?.wasDeclined ?? false }

    private var dialogs: DialogPrompter? { session.suppliedPrompter as? DialogPrompter }
}
