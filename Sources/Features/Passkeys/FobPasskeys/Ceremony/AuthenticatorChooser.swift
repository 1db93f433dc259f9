import FobAccounts
import FobCrypto
import FobPrompts
import FobSession
import FobText
import FobVault
import FobWebAuthn
import FoundationEssentials

/// Asks the user for consent and for a choice of the vault or a security key, and passes the request on to that.
struct AuthenticatorChooser: BlockingAuthenticator {
    private typealias Kind = PasskeyCeremony.AuthenticatorKind

    let ceremony: PasskeyCeremony

    private var session: Session { ceremony.session }

    // MARK: Registration

    func makeCredential(_ request: RegistrationRequest) throws -> Attestation {
        let kinds = try suitableKinds(for: request)
        let replacesPasskey = try kinds.contains(.vault) && isKnownToReplacePasskey(request)
        let prompts = ConsentPrompts(
            origin: request.origin, rpID: request.relyingPartyID, timeout: request.timeout)
        let index = try askConsent(prompts.creation(request, in: kinds, replacesPasskey: replacesPasskey))
        return switch kinds[index] {
        case .vault:
            try signer(VaultSigner.verification(for: request), for: request.relyingPartyID).makeCredential(
                request)
        case .securityKey: try securityKey(for: request.relyingPartyID).makeCredential(request)
        }
    }

    /// The offered authenticators that can serve the request, the default first. There is at least one.
    private func suitableKinds(for request: RegistrationRequest) throws -> [Kind] {
        let accepted = ceremony.offered.filter {
            request.attachment == nil || request.attachment == $0.attachment
        }
        guard !accepted.isEmpty else {
            if ceremony.offersBrowser { throw PasskeyCeremony.UseBrowserInstead() }
            if request.attachment == .crossPlatform {
                throw Failure("The site wants a security key.", remedy: PasskeyRemedy.useSecurityKey)
            }
            throw Failure(
                "The site wants a passkey on this computer, not on a key. That needs a vault.",
                remedy: PasskeyRemedy.createVault)
        }
        let capable = accepted.filter { request.algorithms.contains(where: $0.supports) }
        guard !capable.isEmpty else {
            throw WebAuthnError(
                .notSupported,
                message: "pubKeyCredParams has none of ES256 (-7), Ed25519 (-8) and RS256 (-257).")
        }
        let sitePrefersKey = request.hints.first == "security-key"
        return sitePrefersKey ? capable.reversed() : capable
    }

    /// The answer affects only the consent dialog's text, so a locked vault is not unlocked to find out.
    private func isKnownToReplacePasskey(_ request: RegistrationRequest) throws -> Bool {
        guard request.residentKey != .discouraged, !ceremony.hasConsent, try !session.isLocked() else {
            return false
        }
        return try session.unlock().passkeys(of: request.relyingPartyID).contains {
            $0.isDiscoverable && $0.userHandle == Array(request.user.id)
        }
    }

    // MARK: Sign-in

    func getAssertion(_ request: AuthenticationRequest) throws -> Assertion {
        guard let passkey = try choosePasskey(for: request) else {
            return try securityKey(for: request.relyingPartyID).getAssertion(request)
        }
        return try signer(VaultSigner.verification(for: request, with: passkey), for: request.relyingPartyID)
            .getAssertion(request, with: passkey)
    }

    /// The vault's passkey that the user consents to use, or `nil` if they consent to use a security key.
    private func choosePasskey(for request: AuthenticationRequest) throws -> Passkey? {
        let prompts = ConsentPrompts(
            origin: request.origin, rpID: request.relyingPartyID, timeout: request.timeout)
        let offersKey = ceremony.offered.contains(.securityKey)
        guard ceremony.offered.contains(.vault) else {
            if ceremony.offersBrowser { throw PasskeyCeremony.UseBrowserInstead() }
            _ = try askConsent(prompts.signInWithKey)
            return nil
        }
        // A page must not be able to open a passphrase prompt by itself, so the user consents to unlocking first.
        // A page always offers a security key or the browser. Only a program can ask for the vault alone.
        let needsConsentToUnlock = try (offersKey || ceremony.offersBrowser) && session.isLocked()
        if needsConsentToUnlock {
            let choseKey = try askConsent(prompts.unlocking(offersKey: offersKey)) == 1
            if choseKey { return nil }
        }

        let sitePasskeys = try session.unlock().passkeys(of: request.relyingPartyID)
        var candidates = sitePasskeys.filter { passkey in
            request.allowedCredentialIDs?.contains(Data(passkey.credentialID)) ?? passkey.isDiscoverable
        }
        guard !candidates.isEmpty else {
            if ceremony.offersBrowser { throw PasskeyCeremony.UseBrowserInstead() }
            guard offersKey else { throw Self.noPasskey(for: request, among: sitePasskeys) }
            _ = try askConsent(prompts.noPasskeyInVault)
            return nil
        }
        if ceremony.account != nil || ceremony.hasConsent {
            let query = ceremony.account ?? Query("")
            candidates = [try session.find(query, among: candidates, remedy: PasskeyRemedy.chooseAccount)]
        }
        // The index after the last passkey is the button for a security key.
        let index = try askConsent(prompts.signIn(with: candidates, offersKey: offersKey))
        return candidates.indices.contains(index) ? candidates[index] : nil
    }

    private static func noPasskey(for request: AuthenticationRequest, among sitePasskeys: [Passkey])
        -> Failure
    {
        var message: Message = "The vault has no passkey for \(request.relyingPartyID) that the site accepts."
        let hasOnlyUndiscoverable = request.allowedCredentialIDs == nil && !sitePasskeys.isEmpty
        if hasOnlyUndiscoverable {
            message = "\(message) Enter your username on the site first, and then try your passkey again."
        }
        return Failure(message, code: .noSingleMatch)
    }

    // MARK: Both ceremonies

    private func signer(_ requirement: RequirementLevel, for rpID: String) throws -> VaultSigner {
        _ = try session.unlock()
        return VaultSigner(ceremony: ceremony, isVerified: try verifyUser(requirement, for: rpID))
    }

    /// Returns whether the passphrase was checked for this ceremony. An unlocked agent does not show who is there.
    private func verifyUser(_ requirement: RequirementLevel, for rpID: String) throws -> Bool {
        guard !session.hasVerifiedPassphrase else { return true }
        // A user who consented beforehand expects no questions.
        let mayAskForPassphrase = session.prompter != nil && !ceremony.hasConsent
        let isConvenient = session.hasPassphraseFile || mayAskForPassphrase
        guard requirement == .required || (requirement == .preferred && isConvenient) else { return false }
        session.prompter?.tell(
            "Type the passphrase of your Fob vault, to show \(rpID) that it is you. The site never sees it.")
        _ = try session.authenticate()
        return true
    }

    private func securityKey(for rpID: String) -> SecurityKeyAuthenticator {
        SecurityKeyAuthenticator(ceremony.securityKeyContext, purpose: "The key will be used for \(rpID).") {
            [account = ceremony.account] name in
            account?.matches(Query.Subject(ids: [], issuer: rpID, name: name, tags: [])) ?? true
        }
    }

    /// Returns the index of the user's answer. Consent that was given beforehand chooses the first.
    private func askConsent(_ request: ConsentRequest) throws -> Int {
        guard !ceremony.hasConsent else { return 0 }
        guard let prompter = session.approvalPrompter else {
            throw Failure(
                "There is no terminal to ask for your consent on.", remedy: PasskeyRemedy.giveConsent)
        }
        let request = ceremony.offersBrowser ? request.offering(PasskeyCeremony.useBrowserLabel) : request
        guard let index = try session.failingIfLocked({ try prompter.ask(request) }) else {
            throw Failure("The request was declined, or took too long.")
        }
        let choseBrowser = ceremony.offersBrowser && index == request.answerCount - 1
        if choseBrowser { throw PasskeyCeremony.UseBrowserInstead() }
        return index
    }
}

extension PasskeyCeremony.AuthenticatorKind {
    fileprivate var attachment: AuthenticatorAttachment { self == .vault ? .platform : .crossPlatform }

    fileprivate func supports(_ algorithm: COSEAlgorithm) -> Bool {
        switch self {
        case .vault: SigningKey.Algorithm(rawValue: algorithm.rawValue) != nil
        case .securityKey: SecurityKeyAuthenticator.algorithms.contains(algorithm)
        }
    }
}
