import FobAccounts
import FobCrypto
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault

/// One registration or sign-in, from a site's options to the credential's JSON. It blocks while the user is asked.
package struct VaultCeremony {
    /// Where a passkey is kept. Raw values are WebAuthn's attachments.
    package enum AuthenticatorKind: String, Sendable {
        case vault = "platform"
        case securityKey = "cross-platform"
    }

    let session: Session
    let cancellation: Cancellation
    /// Those that the user may choose from, the default first.
    package var offered: [AuthenticatorKind]
    /// Whether the user consented beforehand. That shows presence, and verifies nothing.
    package var hasConsent = false
    /// Chooses among a site's accounts.
    package var account: Query?
    /// A script's PIN for its key, which is tried once.
    package var pin: Secret?
    /// Says what to do where there is nobody to ask.
    package var showInstruction: (String) -> Void = { _ in }
    /// Whether every consent also offers to leave the request to the browser's own WebAuthn.
    package var offersBrowser = false

    /// Thrown when the user takes that offer.
    package struct UseBrowserInstead: Error {
        package init() {}
    }

    package static let useBrowserLabel = "Use the Browser Instead"

    /// By default it offers the vault, if there is one, and security keys.
    package init(session: Session, until cancellation: Cancellation) {
        (self.session, self.cancellation) = (session, cancellation)
        offered = session.store.isNew ? [.securityKey] : [.vault, .securityKey]
    }

    var user: (any Prompter)? { session.approvalPrompter }

    package func create(_ options: [UInt8], origin: String) throws(WebAuthnError) -> JSON {
        do { return try create(.root(options), origin: origin) } catch { throw WebAuthnError(error) }
    }

    package func get(_ options: [UInt8], origin: String) throws(WebAuthnError) -> JSON {
        do { return try get(.root(options), origin: origin) } catch { throw WebAuthnError(error) }
    }

    /// Registers for a server that is no web page. If the user backs out of a dialog, that is a `CancellationError`.
    package func register(_ options: String, origin: String) throws -> String {
        do { return try create(Array(options.utf8), origin: origin).text } catch {
            if (session.suppliedPrompter as? DialogPrompter)?.wasDeclined == true {
                throw CancellationError()
            }
            throw Failure(
                Message(
                    error == .alreadyRegistered ? "This account has a passkey there already." : error.message),
                code: error.failure.code)
        }
    }

    func create(_ reader: OptionReader, origin: String) throws -> JSON {
        let options = try CreationOptions(reader)
        let site = try begin(origin, rpID: options.rpID, seconds: options.seconds)
        let clientData = site.origin.clientData(type: "webauthn.create", challenge: options.challenge)
        let places = try offered(for: options)
        let replaces =
            try places.contains(.vault) && options.discoverability != .discouraged && !hasConsent
            && !session.isLocked()
            && session.unlock().passkeys(of: site.rpID).contains {
                $0.isDiscoverable && $0.userHandle == options.userHandle
            }
        let place = places[try agree(to: site.creation(options, at: places, replaces: replaces))]
        let attestation =
            switch place {
            case .vault:
                try VaultAuthenticator(ceremony: self, rpID: site.rpID).create(
                    options, hash: sha256(clientData))
            case .securityKey:
                try SecurityKeyCeremony(self, rpID: site.rpID).create(options, hash: sha256(clientData))
            }
        try cancellation.throwIfCancelled()
        return try attestation.json(for: options, clientData: clientData, place: place)
    }

    func get(_ reader: OptionReader, origin: String) throws -> JSON {
        let options = try RequestOptions(reader)
        let site = try begin(origin, rpID: options.rpID, seconds: options.seconds)
        try options.appID.map(site.origin.check(appID:))
        let clientData = site.origin.clientData(type: "webauthn.get", challenge: options.challenge)
        let passkey = try choosePasskey(for: site, options)
        let assertion =
            try passkey.map {
                try VaultAuthenticator(ceremony: self, rpID: site.rpID).sign(
                    with: $0, options, hash: sha256(clientData))
            }
            ?? SecurityKeyCeremony(self, rpID: site.rpID).get(options, hash: sha256(clientData))
        try cancellation.throwIfCancelled()
        return try assertion.json(
            for: options, clientData: clientData, place: passkey == nil ? .securityKey : .vault)
    }

    private func begin(_ origin: String, rpID: String?, seconds: Double) throws -> RelyingParty {
        cancellation.cancel(after: seconds)
        let origin = try WebOrigin(origin)
        return RelyingParty(
            origin: origin, rpID: try origin.rpID(claimed: rpID, until: cancellation), seconds: Int(seconds))
    }

    private func offered(for options: CreationOptions) throws -> [AuthenticatorKind] {
        let allowed = offered.filter { options.attachment ?? $0 == $0 }
        guard !allowed.isEmpty else {
            if offersBrowser { throw UseBrowserInstead() }
            throw Failure(
                options.attachment == .securityKey
                    ? "The site wants a security key. Add --key."
                    : "The site wants a passkey on this computer, and not on a key. That takes a vault: 'fob init' makes one."
            )
        }
        let able = allowed.filter { place in
            options.algorithms.contains(
                where: place == .securityKey
                    ? FidoDevice.algorithms.contains : { SigningKey.Algorithm(rawValue: $0) != nil })
        }
        guard !able.isEmpty else {
            throw WebAuthnError.notSupported(
                "pubKeyCredParams has none of ES256 (-7), Ed25519 (-8) and RS256 (-257).")
        }
        return options.prefersKey ? able.reversed() : able
    }

    /// `nil` if the user wants a security key.
    private func choosePasskey(for site: RelyingParty, _ options: RequestOptions) throws -> Passkey? {
        let offersKey = offered.contains(.securityKey)
        guard offered.contains(.vault) else {
            if offersBrowser { throw UseBrowserInstead() }
            _ = try agree(to: site.signInWithKey(vaultHasNone: false))
            return nil
        }
        // A page by itself never opens a passphrase prompt.
        if offersKey || offersBrowser, try session.isLocked(),
            try agree(to: site.unlocking(offersKey: offersKey)) == 1
        {
            return nil
        }
        let all = try session.unlock().passkeys(of: site.rpID)
        let passkeys = all.filter {
            options.allowed?.contains($0.credentialID) ?? $0.isDiscoverable
        }
        guard !passkeys.isEmpty else {
            if offersBrowser { throw UseBrowserInstead() }
            guard offersKey else {
                throw Failure(
                    "The vault has no passkey for \(site.rpID) that the site accepts."
                        + (options.allowed == nil && !all.isEmpty
                            ? " Those that it has work only once the site knows your user name." : ""),
                    code: .noSingleMatch
                )
            }
            _ = try agree(to: site.signInWithKey(vaultHasNone: true))
            return nil
        }
        let offered =
            try account != nil || hasConsent
            ? [session.find(account ?? Query(""), among: passkeys, advice: "Name one with --account:")]
            : passkeys
        let place = try agree(to: site.signIn(with: offered, offersKey: offersKey))
        return offered.indices.contains(place) ? offered[place] : nil
    }

    private func agree(to consent: ConsentRequest) throws -> Int {
        guard !hasConsent else { return 0 }
        guard let user else {
            throw Failure("There is no terminal to ask for your consent on. Add --yes to give it, or --gui.")
        }
        let consent = offersBrowser ? consent.offering(Self.useBrowserLabel) : consent
        guard let place = try session.failingIfLocked({ try user.ask(consent) }) else {
            throw Failure("It was refused, or took too long.")
        }
        if offersBrowser, place == consent.answerCount - 1 { throw UseBrowserInstead() }
        return place
    }
}
