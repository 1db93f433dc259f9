import FobCTAP
import FobLinux
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault

/// The vault and its user, as the virtual key's store. It holds no key between commands.
package struct VaultCredentialStore: CredentialStore {
    private let environment: ConsentEnvironment
    private let recent: RecentRequests
    private let makeSession: @Sendable (DialogPrompter) -> Session

    package var aaguid: [UInt8] { Passkey.aaguid }

    /// The store of the vault in `home`, which asks on the user's desktop.
    package init(home: Path) {
        self.init(environment: .current) { prompter in
            // With no variables there is no passphrase file, which the agent may have inherited. That would open a
            // locked vault to every program.
            Session(
                home: home, environment: Environment { _ in nil }, prompter: prompter, isAttended: false,
                warn: prompter.tell)
        }
    }

    package init(
        environment: ConsentEnvironment, uptime: @escaping @Sendable () -> Double = { WallClock.uptime },
        makeSession: @escaping @Sendable (DialogPrompter) -> Session
    ) {
        self.environment = environment
        self.makeSession = makeSession
        recent = RecentRequests(uptime: uptime)
        // The vault is unlocked when the key is turned on, and may be locked by the first request.
        try? run(during: CTAPCall(until: Cancellation())) { _ = try $0.unlockedVault() }
    }

    package func select(during call: CTAPCall) throws { try run(during: call) { try $0.select() } }

    package func authorize(_ kind: CeremonyKind, for rpID: String, during call: CTAPCall) throws
        -> CeremonyConsent
    {
        try run(for: rpID, during: call) {
            try kind == .signIn ? $0.authorizeSignIn(to: rpID) : $0.authorizeRegistration(with: rpID)
        }
    }

    package func makeCredential(
        _ request: CredentialRequest, consent: CeremonyConsent?, during call: CTAPCall
    )
        throws -> (credential: Credential, isVerified: Bool)
    {
        try run(for: request.rpID, during: call) { command in
            let passkey = try command.register(request, consent: consent)
            return (Credential(passkey), consent != nil || command.session.isUserVerified)
        }
    }

    package func credentials(for request: AssertionRequest, consent: CeremonyConsent?, during call: CTAPCall)
        throws -> (credentials: [Credential], isVerified: Bool)
    {
        try run(for: request.rpID, during: call) { command in
            let (passkeys, isVerified) = try command.passkeys(for: request, consent: consent)
            return (passkeys.map(Credential.init), isVerified)
        }
    }

    /// OpenSSH takes a denial for a demand for a PIN, so it would ask for one and open the dialog again.
    private func run<Value>(for rpID: String, during call: CTAPCall, _ body: (VaultCommand) throws -> Value)
        throws -> Value
    {
        do {
            return try run(during: call, body)
        } catch CTAPError.operationDenied {
            if case .ssh = RelyingParty(id: rpID) { throw CTAPError.notAllowed }
            throw CTAPError.operationDenied
        }
    }

    private func run<Value>(during call: CTAPCall, _ body: (VaultCommand) throws -> Value) throws -> Value {
        let session = makeSession(DialogPrompter(until: call.cancellation, show: environment.show))
        let dialog = CommandDialog(during: call, session: session, environment: environment, recent: recent)
        defer { dialog.close() }
        do {
            return try body(
                VaultCommand(
                    session: session, dialog: dialog, environment: environment, recent: recent,
                    cancellation: call.cancellation))
        } catch  where !(error is CTAPError || call.cancellation.isCancelled) {
            // A denial would make a browser give up on the other keys too.
            guard dialog.hasApproval else { throw CTAPError.notAllowed }
            let failure = Failure(error)
            explain(failure)
            throw failure.code == .limitExceeded ? CTAPError.keyStoreFull : .operationDenied
        }
    }

    /// A client gets only a number, which would leave a user who has agreed wondering why nothing happened.
    private func explain(_ failure: Failure) {
        let notice = DialogRequest(.notice, "The Request Failed", failure.description)
        runOnNewThread { [environment] in _ = try? environment.show(notice, Cancellation()) }
    }
}
