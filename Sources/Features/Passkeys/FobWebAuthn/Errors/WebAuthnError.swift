import FobText
import FoundationEssentials

/// Why a registration or a sign-in failed.
public struct WebAuthnError: Error, Equatable, Sendable, CustomStringConvertible {
    /// The errors that a browser rejects with. The raw values are their names in JavaScript.
    @nonexhaustive public enum Code: String, Sendable {
        /// An option is missing, malformed or over a limit.
        case invalidOptions = "TypeError"
        /// A key of the PRF extension's `evalByCredential` is not an allowed credential.
        case syntax = "SyntaxError"
        /// The origin is not secure, or may not use the relying party's ID.
        case security = "SecurityError"
        /// No authenticator has an algorithm that the site accepts, or an extension is used wrongly.
        case notSupported = "NotSupportedError"
        /// The site requires a discoverable credential or user verification, and the authenticator lacks it.
        case constraint = "ConstraintError"
        /// The authenticator already has one of the credentials that the site excludes.
        case alreadyRegistered = "InvalidStateError"
        /// The caller's task was canceled.
        case aborted = "AbortError"
        /// Any other cause: for example, the user declined, the time ran out or there is no matching credential.
        case notAllowed = "NotAllowedError"
    }

    /// The kind of failure, for a program to act on.
    public let code: Code
    /// What a browser would reject with: `TypeError`, or a `DOMException` such as `NotAllowedError`.
    public let name: String
    /// An explanation for the user. It may reveal which passkeys exist, so never give it to a web page.
    public let message: String
    /// The message with its remedies, its details and the command line's exit status.
    package let cause: Failure

    /// Creates an error for an ``Authenticator`` or a test to throw.
    public init(_ code: Code, message: String) { self.init(code, cause: Failure(Message(message))) }

    package init(_ code: Code, cause: Failure) {
        self.code = code
        self.cause = cause
        name = code.rawValue
        message = cause.description
    }

    /// Any error that is not WebAuthn's own counts as `NotAllowedError`.
    package init(_ error: any Error) {
        switch error {
        case let error as WebAuthnError: self = error
        case is CancellationError:
            self.init(.notAllowed, message: "The request was canceled, or took too long.")
        default: self.init(.notAllowed, cause: Failure(error))
        }
    }

    /// The name, followed by the message.
    public var description: String { "\(name): \(message)" }

    /// All that a page may learn. It cannot tell a refusal from a timeout or from a missing passkey.
    package var jsonForPage: JSON {
        // A browser would wait for an authenticator that has one of the algorithms, and then time out.
        if self == .noKnownAlgorithm { return WebAuthnError(CancellationError()).jsonForPage }
        let text = code == .notAllowed ? "The operation either timed out or was not allowed." : message
        return ["name": name, "message": text]
    }

    package static let alreadyRegistered = WebAuthnError(
        .alreadyRegistered, message: "One of the excluded credentials is already registered.")

    package static let noKnownAlgorithm = WebAuthnError(
        .notSupported, message: "pubKeyCredParams has none of ES256 (-7), Ed25519 (-8) and RS256 (-257).")
}

extension WebAuthnError: LocalizedError {
    /// The same text as ``message``.
    public var errorDescription: String? { message }
}

extension WebAuthnError: FailureConvertible {
    package var failure: Failure {
        Failure("\(name): \(cause.message)", code: cause.code, details: cause.details)
    }
}
