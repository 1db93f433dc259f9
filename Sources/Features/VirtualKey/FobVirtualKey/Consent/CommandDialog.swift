import Dispatch
import FobCTAP
import FobLinux
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault

/// Asks the user about one command, in a dialog that opens with the first question.
final class CommandDialog {
    private let call: CTAPCall
    private let session: Session
    private let environment: ConsentEnvironment
    private let recent: RecentRequests
    private var dialog: OpenConsentDialog?
    /// Whether the user has agreed to this ceremony, now or during an earlier command.
    private(set) var hasApproval = false

    init(during call: CTAPCall, session: Session, environment: ConsentEnvironment, recent: RecentRequests) {
        self.call = call
        self.session = session
        self.environment = environment
        self.recent = recent
    }

    /// Returns the chosen option, if there is one. It throws unless the user approves.
    ///
    /// - Parameter verifying: Whether the user must prove who they are in order to approve. That unlocks the vault.
    @discardableResult func ask(_ question: ConsentRequest, verifying: Bool) throws -> Int? {
        guard case .approved(let option) = try answer(to: question, verifying: verifying) else {
            try standAside()
        }
        hasApproval = true
        recent.noteApproval()
        // Without this, a user who only signs in with the key would be taken for idle.
        _ = session.isUnlockedInAgent(restartingIdleTimer: true)
        return option
    }

    /// Ends a sign-in that the vault has no passkey for.
    ///
    /// Chromium takes "no credentials" for a touch of the wrong key, and stops asking the others and the phone. So a
    /// site's request gets that answer only from the user.
    func reportNoPasskey(for party: RelyingParty) throws -> Never {
        guard party.isSite, environment.hasDisplay() else { throw CTAPError.noCredentials }
        let isForOtherKey = !hasApproval && !recent.wasSelected && environment.hasOtherKey()
        if !isForOtherKey {
            do {
                _ = try answer(to: ClaimPrompts(party: party).noPasskey, verifying: false)
            } catch CTAPError.operationDenied {
                throw CTAPError.noCredentials
            }
        }
        try standAside()
    }

    /// Leaves the dialog open for the command that follows.
    ///
    /// - Parameter passkeys: Those that the user has agreed to, or `nil` if the question was about the whole site.
    func handOver(for passkeys: [Passkey]?) -> CeremonyConsent {
        CeremonyConsent(givenIn: dialog.take(), credentialIDs: passkeys?.map(\.credentialID))
    }

    func resume(with consent: CeremonyConsent) throws {
        dialog = try consent.takeDialog()
        hasApproval = true
    }

    func close() { dialog.take()?.close() }

    private func answer(to question: ConsentRequest, verifying: Bool) throws -> ConsentAnswer {
        try call.cancellation.throwIfCancelled()
        let dialog = try dialog ?? open(with: question)
        self.dialog = dialog
        let asker = DialogAsker(
            conversation: dialog.conversation, session: session, cancellation: call.cancellation)
        let start = WallClock.uptime
        do {
            return try call.waitingForUser {
                try call.cancellation.during {
                    try session.failingIfLocked { try asker.ask(question, verifying: verifying) }
                } interrupt: {
                    dialog.dismiss()
                }
            }
        } catch  where dialog.conversation.wasClosed {
            let hasTimedOut = WallClock.uptime - start >= Double(question.timeout)
            throw hasTimedOut ? CTAPError.userActionTimeout : .operationDenied
        }
    }

    private func open(with question: ConsentRequest) throws -> OpenConsentDialog {
        guard recent.allowsDialog() else { throw CTAPError.notAllowed }
        // The field for the PIN comes with the question itself.
        var placeholder = question
        placeholder.isPlaceholder = true
        return OpenConsentDialog(startingWith: placeholder, show: environment.show)
    }

    /// Behaves as a key that nobody touches, until the client has had its answer from another device.
    private func standAside() throws -> Never {
        close()
        let canceled = DispatchSemaphore(value: 0)
        call.waitingForUser {
            call.cancellation.during {
                _ = canceled.wait(timeout: .now() + .seconds(ClaimPrompts.timeoutSeconds))
            } interrupt: {
                canceled.signal()
            }
        }
        throw CTAPError.userActionTimeout
    }
}
