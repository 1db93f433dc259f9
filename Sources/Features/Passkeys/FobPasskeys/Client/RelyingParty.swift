import FobLinux
import FobPrompts
import FobText
import FobVault

/// Who is asking, and what the user is asked about them.
struct RelyingParty {
    let origin: WebOrigin
    let rpID: String
    let seconds: Int

    private static let useKey = "Use a Security Key"

    func creation(_ options: CreationOptions, at places: [VaultCeremony.AuthenticatorKind], replaces: Bool)
        -> ConsentRequest
    {
        let text =
            places[0] == .vault
            ? "It will be kept in your vault."
                + (replaces ? " The one that you have for this account goes to the trash." : "")
            : "It will be kept on your security key."
                + (options.wantsAttestation ? " The site will learn the key's make and model." : "")
        return consent(
            "Create a Passkey?", text, account: options.userName.nonBlank ?? options.displayName,
            verb: "Create",
            alternatives: places.dropFirst().map { $0 == .securityKey ? Self.useKey : "Use the Vault" })
    }

    func signIn(with passkeys: [Passkey], offersKey: Bool) -> ConsentRequest {
        let namesakes = Dictionary(grouping: passkeys, by: \.name)
        let names = passkeys.map {
            Self.shortened($0.name)
                + (namesakes[$0.name]?.count == 1 ? "" : ", added \(TimeFormat.local($0.addedAt ?? 0))")
        }
        return consent(
            "Sign In with a Passkey?",
            names.count == 1 ? "It is in your vault." : "Choose one from your vault.",
            account: names.count == 1 ? names[0] : nil,
            verb: "Sign In", options: names.count == 1 ? [] : names,
            alternatives: offersKey ? [Self.useKey] : [])
    }

    func unlocking(offersKey: Bool) -> ConsentRequest {
        consent(
            "Sign In with a Passkey?", "Fob is locked. Unlock it to look for one.", verb: "Unlock",
            alternatives: offersKey ? [Self.useKey] : [])
    }

    func signInWithKey(vaultHasNone: Bool) -> ConsentRequest {
        vaultHasNone
            ? consent("No Passkey for This Site", "Your vault has none that it accepts.", verb: Self.useKey)
            : consent("Sign In with a Security Key?", "", verb: "Sign In")
    }

    /// A site chooses the account's name, and must not push the buttons off the screen with it.
    static func shortened(_ name: String) -> String {
        let line = String(name.unicodeScalars.prefix(80)).escapingControlCharacters
        return (line.nonBlank ?? "(no name)") + (name.unicodeScalars.count > 80 ? "…" : "")
    }

    private func consent(
        _ title: String, _ text: String, account: String? = nil, verb: String, options: [String] = [],
        alternatives: [String] = []
    ) -> ConsentRequest {
        let facts = [
            ConsentRequest.Fact("Site", origin.text),
            rpID == origin.host ? nil : ConsentRequest.Fact("The passkey is for", rpID),
            account.map { ConsentRequest.Fact("Account", Self.shortened($0)) },
        ]
        return ConsentRequest(
            title, text, facts: facts.compactMap(\.self), confirmLabel: verb, options: options,
            alternatives: alternatives, timeout: seconds)
    }
}
