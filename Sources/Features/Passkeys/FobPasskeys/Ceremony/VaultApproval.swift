import FobPrompts
import FobSession
import FobVault
import FobWebAuthn

/// What the vault can do for a request.
enum VaultOffer {
    /// The vault must be unlocked to find out.
    case locked
    case creation(replacesPasskey: Bool, verification: RequirementLevel)
    /// There is at least one passkey.
    case signIn([Passkey], verification: RequirementLevel)
    /// The associated passkeys are the site's that work only once it has been told the username.
    case noPasskey(needingUsername: [Passkey])

    var verification: RequirementLevel {
        switch self {
        case .locked: .required
        case .creation(_, let verification), .signIn(_, let verification): verification
        case .noPasskey: .discouraged
        }
    }
}

/// Gets the user's approval to use the vault: unlocking it, verifying the user, and choosing a passkey.
struct VaultApproval {
    enum Outcome {
        /// There is a passkey if the request is a sign-in.
        case approved(Passkey?, isVerified: Bool)
        case elsewhere(PasskeyAlternative)
    }

    let ceremony: PasskeyCeremony
    let prompts: ConsentPrompts
    /// The other places where the request can go. If the vault has no passkey, the first is suggested.
    let alternatives: [PasskeyAlternative]
    let offer: (Vault) throws -> VaultOffer

    private var session: Session { ceremony.session }

    func ask(_ user: any ConsentAsker) throws -> Outcome {
        var current = try session.isLocked() ? .locked : offer(session.unlock())
        var isVerified = false
        var skipsVerification = false
        while true {
            let verifying = !isVerified && !skipsVerification && mustAskForProof(current.verification)
            let maySkip = verifying && current.verification == .preferred
            let question = prompts.question(
                for: current, alternatives: alternatives, verifying: verifying)
            var option: Int?
            switch try session.failingIfLocked({ try user.ask(question, verifying: verifying) }) {
            case .alternative(let label):
                if let other = alternatives.first(where: { $0.label == label }) { return .elsewhere(other) }
                skipsVerification = maySkip
            case .approved(let chosen):
                if case .noPasskey = current, let other = alternatives.first { return .elsewhere(other) }
                isVerified = isVerified || verifying
                option = chosen
            }
            if case .locked = current {
                current = try offer(session.unlock())
                // The locked vault could not warn of this.
                if case .creation(replacesPasskey: true, _) = current { continue }
            }

            var passkey: Passkey?
            switch current {
            case .locked, .noPasskey: continue
            case .creation: break
            case .signIn(let passkeys, _):
                guard let index = passkeys.count == 1 ? 0 : option, passkeys.indices.contains(index) else {
                    continue
                }
                passkey = passkeys[index]
            }
            return try .approved(
                passkey, isVerified: isVerified || ceremony.verifyWithoutAsking(current.verification))
        }
    }

    private func mustAskForProof(_ requirement: RequirementLevel) -> Bool {
        guard session.hasPassphraseFile else { return requirement != .discouraged && !session.isUserVerified }
        // Whoever set up the file does not want to be asked, unless there is no other way.
        return requirement == .required && !ceremony.passphraseFileVerifies
    }
}

extension PasskeyCeremony {
    /// Returns whether the user is verified without another question. Neither the agent nor the keyring shows who is there.
    func verifyWithoutAsking(_ requirement: RequirementLevel) throws -> Bool {
        if session.hasPassphraseFile {
            guard passphraseFileVerifies else { return false }
            if requirement != .discouraged { try session.verifyUser() }
        }
        return session.isUserVerified
    }
}
