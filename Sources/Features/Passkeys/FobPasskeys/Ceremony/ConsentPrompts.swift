import FobLinux
import FobPrompts
import FobText
import FobVault
import FobWebAuthn

/// The questions that ask the user's consent to one site's request.
struct ConsentPrompts {
    /// `nil` if the request is not from a site.
    let origin: String?
    let rpID: String
    let timeout: Duration

    private static let useKeyLabel = "Use a Security Key"
    private static let signInTitle = "Sign In with a Passkey?"

    /// - Parameter kinds: Confirming chooses the first. Each of the others gets a button of its own.
    func creation(
        _ request: RegistrationRequest, in kinds: [PasskeyCeremony.AuthenticatorKind], replacesPasskey: Bool
    ) -> ConsentRequest {
        var sentences: [String] = []
        if kinds.first == .vault {
            sentences.append("It will be saved in your vault.")
            if replacesPasskey {
                sentences.append("Your current passkey for this account will move to the trash.")
            }
        } else {
            sentences.append("It will be saved on your security key.")
            if request.wantsAttestation { sentences.append("The site will learn the key's make and model.") }
        }
        return consent(
            "Create a Passkey?", sentences.joined(separator: " "),
            account: request.user.name.nonBlank ?? request.user.displayName, confirmLabel: "Create",
            alternatives: kinds.dropFirst().map { $0 == .securityKey ? Self.useKeyLabel : "Use the Vault" })
    }

    func signIn(with passkeys: [Passkey], offersKey: Bool) -> ConsentRequest {
        let alternatives = offersKey ? [Self.useKeyLabel] : []
        if passkeys.count == 1 {
            return consent(
                Self.signInTitle, "It is in your vault.", account: passkeys[0].name, confirmLabel: "Sign In",
                alternatives: alternatives)
        }
        let passkeysByName = Dictionary(grouping: passkeys, by: \.name)
        let options = passkeys.map { passkey in
            let name = shortenedAccountName(passkey.name)
            let isNameUnique = passkeysByName[passkey.name]?.count == 1
            return isNameUnique ? name : "\(name), added \(TimeFormat.local(passkey.addedAt ?? 0))"
        }
        return consent(
            Self.signInTitle, "Choose one from your vault.", confirmLabel: "Sign In", options: options,
            alternatives: alternatives)
    }

    func unlocking(offersKey: Bool) -> ConsentRequest {
        consent(
            Self.signInTitle, "Fob is locked. Unlock it to look for a passkey.", confirmLabel: "Unlock",
            alternatives: offersKey ? [Self.useKeyLabel] : [])
    }

    var signInWithKey: ConsentRequest { consent("Sign In with a Security Key?", "", confirmLabel: "Sign In") }

    var noPasskeyInVault: ConsentRequest {
        consent(
            "No Passkey for This Site", "Your vault has no passkey that this site accepts.",
            confirmLabel: Self.useKeyLabel)
    }

    private func consent(
        _ title: String, _ text: String, account: String? = nil, confirmLabel: String, options: [String] = [],
        alternatives: [String] = []
    ) -> ConsentRequest {
        var facts: [ConsentRequest.Fact] = []
        if let origin { facts.append(.init("Site", origin)) }
        let isForOriginsOwnHost = origin.flatMap { StrictURL($0)?.host } == rpID
        if !isForOriginsOwnHost { facts.append(.init("The passkey is for", rpID)) }
        if let account { facts.append(.init("Account", shortenedAccountName(account))) }
        return ConsentRequest(
            title, text, facts: facts, confirmLabel: confirmLabel,
            options: options.map { ConsentRequest.Option($0) },
            alternatives: alternatives,
            timeout: .init(ceremonyTimeout(requested: timeout).components.seconds))
    }
}
