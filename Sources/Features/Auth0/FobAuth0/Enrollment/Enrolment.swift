import FobOTP
import FobText

/// An enrollment that has been started, and waits for ``MyAccount/confirm(_:with:)``.
///
/// Printing it shows no secret.
public struct Enrolment: Equatable, Sendable, CustomStringConvertible, CustomReflectable {
    /// What has to happen next.
    @nonexhaustive public enum Step: Equatable, Sendable {
        /// Give the secret to an authenticator, and confirm with its code.
        case addToAuthenticator(OTPAuthURI)
        /// Confirm with the code that has been sent. To send another, start again.
        case enterSentCode
        /// Show this as a QR code to the Guardian phone app. Once the app has scanned it, confirm without a proof.
        case scanWithGuardian(String)
        /// Have the user save this code, which Auth0 never gives again. Then confirm without a proof.
        case saveRecoveryCode(String)
        /// Create a passkey with these WebAuthn options for this origin, and confirm with the credential's JSON.
        case createPasskey(options: String, origin: String)
    }

    /// Auth0's ID for the unfinished method.
    public let id: String
    /// What is being enrolled.
    public let target: Target
    /// What has to happen next.
    public let step: Step
    /// Auth0's secret for this enrollment, which confirming it requires.
    let authSession: String

    /// Makes an enrollment for a test, a preview, or your own ``AccountOperations``.
    public init(id: String, target: Target, step: Step) {
        self.init(id: id, target: target, step: step, authSession: "")
    }

    package init(id: String, target: Target, step: Step, authSession: String) {
        self.id = id
        self.target = target
        self.step = step
        self.authSession = authSession
    }

    /// A description that names only the factor.
    public var description: String { "an enrollment of \(target.factor.rawValue)" }
    /// A mirror with no children, so that `dump` shows no secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension Enrolment.Step: CustomStringConvertible, CustomReflectable {
    /// A placeholder, so that printing shows no secret.
    public var description: String { "<step>" }
    /// A mirror with no children, so that `dump` shows no secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}
