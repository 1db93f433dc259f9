import FobSession
import FobText
import FobVault
import FobWebAuthn
import FoundationEssentials

/// What autofill shows at a page's field. It is for the user's eyes only.
///
/// There is always a choice, and each leads to a dialog. So a page that tricks the user into a click learns nothing.
package struct PasskeyOffer: Equatable, Sendable {
    package struct Choice: Equatable, Sendable {
        /// The passkey's record ID. It is empty if the dialog is to show what there is.
        package let id: String
        package let title: String
        package let subtitle: String
    }

    package let heading: String
    package let choices: [Choice]

    private static let choiceLimit = 50

    private static let locked = PasskeyOffer(
        heading: "Fob is locked",
        choices: [Choice(id: "", title: "Unlock Fob", subtitle: "To look for a passkey for this site")])

    private static let empty = PasskeyOffer(
        heading: "No passkey in Fob",
        choices: [Choice(id: "", title: "Other Ways to Sign In", subtitle: "Such as a security key")])

    package var json: JSON {
        let choices = choices.map { ["id": $0.id, "title": $0.title, "subtitle": $0.subtitle] as JSON }
        return ["heading": heading, "choices": choices]
    }

    /// It asks nothing, and does not keep the vault from locking, because a page can move the focus by itself.
    static func make(for request: AuthenticationRequest, in session: Session) -> PasskeyOffer {
        guard (try? session.isLocked()) == false,
            let sitePasskeys = try? session.unlock().passkeys(of: request.relyingPartyID)
        else { return locked }
        // WebAuthn lets autofill offer only discoverable passkeys, even if the site lists others.
        let passkeys = sitePasskeys.filter {
            $0.isDiscoverable && request.allowedCredentialIDs?.contains(Data($0.credentialID)) ?? true
        }
        guard !passkeys.isEmpty else { return empty }
        let choices = passkeys.map { passkey in
            let hasOtherName = passkey.displayName.nonBlank != nil && passkey.displayName != passkey.name
            return Choice(
                id: passkey.id.description, title: shortenedAccountName(passkey.name),
                subtitle: hasOtherName ? shortenedAccountName(passkey.displayName) : passkey.rpID)
        }
        return PasskeyOffer(
            heading: plural(
                passkeys.count, one: "A passkey in Fob", other: "\(passkeys.count) passkeys in Fob"),
            choices: Array(
                choices.sorted { $0.title.lowercased() < $1.title.lowercased() }.prefix(choiceLimit)))
    }
}
