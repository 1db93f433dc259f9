import FobAccounts
import FobCrypto
import FobPrompts
import FobSession
import FobText
import FobVault
import FobWebAuthn
import FoundationEssentials

/// Asks the user for consent and for a choice of the vault or a security key, and passes the request on to that.
///
/// Whether the user is asked depends only on the request, so a site cannot find out what the vault holds.
struct AuthenticatorChooser: BlockingAuthenticator {
    private typealias Kind = PasskeyCeremony.AuthenticatorKind

    private enum Choice {
        case vault(Passkey?, isVerified: Bool)
        case securityKey
    }

    let ceremony: PasskeyCeremony

    private var session: Session { ceremony.session }

    // MARK: Registration

    func makeCredential(_ request: RegistrationRequest) throws -> Attestation {
        let choice = try choose(among: suitableKinds(for: request), ConsentPrompts(request)) { vault in
            let sitePasskeys = try vault.passkeys(of: request.relyingPartyID)
            let replacesPasskey =
                request.residentKey != .discouraged && !sitePasskeys.contains(where: request.excludes)
                && sitePasskeys.contains { $0.isDiscoverable && $0.userHandle == Array(request.user.id) }
            return .creation(
                replacesPasskey: replacesPasskey, verification: VaultSigner.verification(for: request))
        }
        guard case .vault(_, let isVerified) = choice else {
            return try securityKey(for: request.relyingPartyID).makeCredential(request)
        }
        return try VaultSigner(ceremony: ceremony, isVerified: isVerified).makeCredential(request)
    }

    /// The offered authenticators that can serve the request, the default first. There is at least one.
    private func suitableKinds(for request: RegistrationRequest) throws -> [Kind] {
        let wantsKey = request.attachment == .crossPlatform
        // The vault syncs, so it can stand in for a key, but only if the user is shown that choice.
        let mayUseVault =
            !wantsKey || (!ceremony.hasConsent && (ceremony.offersBrowser || ceremony.offered.count > 1))
        let accepted = ceremony.offered.filter {
            $0 == .vault ? mayUseVault : request.attachment != .platform
        }
        let isForBrowser =
            accepted.isEmpty || (request.expectsOtherDevice && !request.hints.mentionThisDevice)
        if ceremony.offersBrowser, isForBrowser { throw PasskeyCeremony.UseBrowserInstead() }
        guard !accepted.isEmpty else {
            if wantsKey {
                throw Failure("The site wants a security key.", remedy: PasskeyRemedy.useSecurityKey)
            }
            throw Failure(
                "The site wants a passkey on this computer, not on a key. That needs a vault.",
                remedy: PasskeyRemedy.createVault)
        }
        let capable = accepted.filter { request.algorithms.contains(where: $0.supports) }
        guard !capable.isEmpty else { throw WebAuthnError.noKnownAlgorithm }
        return wantsKey || request.expectsOtherDevice ? capable.reversed() : capable
    }

    // MARK: Sign-in

    func getAssertion(_ request: AuthenticationRequest) throws -> Assertion {
        let wantsOtherDevice = request.expectsOtherDevice && !request.hints.mentionThisDevice
        let isForBrowser =
            (wantsOtherDevice && ceremony.autofillChoice == nil) || !ceremony.offered.contains(.vault)
        if ceremony.offersBrowser, isForBrowser { throw PasskeyCeremony.UseBrowserInstead() }
        let kinds = request.expectsOtherDevice ? ceremony.offered.reversed() : ceremony.offered
        let choice = try choose(among: kinds, ConsentPrompts(request)) { try offer(for: request, in: $0) }
        guard case .vault(let passkey?, let isVerified) = choice else {
            return try securityKey(for: request.relyingPartyID).getAssertion(request)
        }
        return try VaultSigner(ceremony: ceremony, isVerified: isVerified).getAssertion(
            request, with: passkey)
    }

    private func offer(for request: AuthenticationRequest, in vault: Vault) throws -> VaultOffer {
        let sitePasskeys = try vault.passkeys(of: request.relyingPartyID)
        var candidates = sitePasskeys.filter { passkey in
            request.allowedCredentialIDs?.contains(Data(passkey.credentialID)) ?? passkey.isDiscoverable
        }
        guard !candidates.isEmpty else {
            let needingUsername = request.allowedCredentialIDs == nil ? sitePasskeys : []
            // A page always offers a security key or the browser. Only a program can ask for the vault alone.
            let hasOtherWay = ceremony.offersBrowser || ceremony.offered.contains(.securityKey)
            guard hasOtherWay else {
                throw Self.noPasskey(for: request, needsUsername: !needingUsername.isEmpty)
            }
            return .noPasskey(needingUsername: needingUsername)
        }
        if let chosen = candidates.first(where: { $0.id.description == ceremony.autofillChoice }) {
            candidates = [chosen]
        }
        if ceremony.account != nil || ceremony.hasConsent {
            let query = ceremony.account ?? Query("")
            candidates = [try session.find(query, among: candidates, remedy: PasskeyRemedy.chooseAccount)]
        }
        // The user proves who they are before they choose, so the strictest passkey decides.
        let isRequired = candidates.contains {
            $0.needsVerification(for: request)
                || VaultSigner.verification(for: request, with: $0) == .required
        }
        return .signIn(candidates, verification: isRequired ? .required : request.userVerification)
    }

    private static func noPasskey(for request: AuthenticationRequest, needsUsername: Bool) -> Failure {
        var message: Message = "The vault has no passkey for \(request.relyingPartyID) that the site accepts."
        if needsUsername {
            message = "\(message) Enter your username on the site first, and then try your passkey again."
        }
        return Failure(message, code: .noSingleMatch)
    }

    // MARK: Both ceremonies

    /// - Parameter kinds: The default is first.
    private func choose(
        among kinds: [Kind], _ prompts: ConsentPrompts, offer: @escaping (Vault) throws -> VaultOffer
    ) throws -> Choice {
        if ceremony.hasConsent {
            return try kinds.first == .vault ? chooseWithoutAsking(offer(session.unlock())) : .securityKey
        }
        var alternatives: [PasskeyAlternative] = kinds.contains(.securityKey) ? [.securityKey] : []
        if ceremony.offersBrowser { alternatives += [.browser, .browserFromNowOn] }
        // At a terminal the user has run the command themselves, and should see the account before they consent.
        let isOnlyForVault = alternatives.isEmpty && !(session.approvalPrompter is DialogPrompter)
        if isOnlyForVault { _ = try offer(session.unlock()) }

        return try ceremony.withAsker(placeholder: prompts.placeholder) { user in
            if kinds.first == .securityKey {
                let question = prompts.securityKey(alternatives: kinds.contains(.vault) ? [.vault] : [])
                if case .approved = try user.ask(question, verifying: false) { return .securityKey }
            }
            let approval = VaultApproval(
                ceremony: ceremony, prompts: prompts, alternatives: alternatives, offer: offer)
            switch try approval.ask(user) {
            case .approved(let passkey, let isVerified): return .vault(passkey, isVerified: isVerified)
            case .elsewhere(.securityKey): return .securityKey
            case .elsewhere(let alternative):
                if alternative == .browserFromNowOn, let origin = prompts.origin {
                    try ceremony.turnOff(for: origin)
                }
                throw PasskeyCeremony.UseBrowserInstead()
            }
        }
    }

    /// A user who consented beforehand expects no questions, so they are asked only if the site requires verification.
    private func chooseWithoutAsking(_ offer: VaultOffer) throws -> Choice {
        if case .noPasskey = offer { return .securityKey }
        if offer.verification == .required { try session.verifyUser() }
        let isVerified = try ceremony.verifyWithoutAsking(offer.verification)
        guard case .signIn(let passkeys, _) = offer else { return .vault(nil, isVerified: isVerified) }
        return .vault(passkeys.first, isVerified: isVerified)
    }

    private func securityKey(for rpID: String) -> SecurityKeyAuthenticator {
        SecurityKeyAuthenticator(ceremony.securityKeyContext, purpose: "The key will be used for \(rpID).") {
            [account = ceremony.account] name in
            account?.matches(Query.Subject(ids: [], issuer: rpID, name: name, tags: [])) ?? true
        }
    }
}

extension [String] {
    /// A site that only ranks another device first must still be able to reach the vault.
    fileprivate var mentionThisDevice: Bool { contains("client-device") }
}

extension PasskeyCeremony.AuthenticatorKind {
    fileprivate func supports(_ algorithm: COSEAlgorithm) -> Bool {
        switch self {
        case .vault: SigningKey.Algorithm(rawValue: algorithm.rawValue) != nil
        case .securityKey: SecurityKeyAuthenticator.algorithms.contains(algorithm)
        }
    }
}
