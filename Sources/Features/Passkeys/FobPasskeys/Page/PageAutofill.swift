import FobLinux
import FobText
import FobWebAuthn

/// A page's request for autofill, which WebAuthn calls conditional mediation, before the user has chosen a passkey.
///
/// Its calls block while related origins are looked up.
struct PageAutofill: Sendable {
    let options: JSON
    let caller: Caller
    let makeCeremony: @Sendable (Cancellation) throws -> PasskeyCeremony

    /// Whether Fob serves the request. The page sees this, so it does not open the vault or ask if that is locked.
    func reply() -> String {
        do {
            return try check() == nil ? PageReply.useBrowser : PageReply.autofill
        } catch {
            return PageReply.error(WebAuthnError(error))
        }
    }

    func offer() -> PasskeyOffer? {
        guard let (request, ceremony) = try? check() else { return nil }
        return PasskeyOffer.make(for: request, in: ceremony.session)
    }

    private func check() throws -> (AuthenticationRequest, PasskeyCeremony)? {
        guard let ceremony = try? makeCeremony(Cancellation()), ceremony.offered.contains(.vault) else {
            return nil
        }
        return (try AuthenticationRequest(checking: .root(options), from: caller), ceremony)
    }
}
