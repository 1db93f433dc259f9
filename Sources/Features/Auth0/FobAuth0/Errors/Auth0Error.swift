import FobText
import FoundationEssentials

/// An error from Auth0, or from checking input that is meant for it.
///
/// Its description suits users, and never holds a token or a code.
public struct Auth0Error: Error, Equatable, Sendable, CustomStringConvertible {
    /// A code that a program can act on. Later releases may add more.
    public struct Kind: Hashable, Sendable {
        fileprivate let name: String

        /// The user must log in, because nobody is logged in or the login has ended.
        public static let loginRequired = Kind(name: "login required")
        /// The token endpoint said `mfa_required`. A ``TokenProvider`` that throws this is then asked for a step-up.
        public static let mfaRequired = Kind(name: "mfa required")
        /// This library or Auth0 rejected the input, such as a wrong or expired code.
        public static let invalid = Kind(name: "invalid")
        /// A scope or a feature is missing, which only the tenant's administrator can fix.
        public static let forbidden = Kind(name: "forbidden")
        /// The method or the API does not exist.
        public static let notFound = Kind(name: "not found")
        /// There were too many requests. See ``Auth0Error/retryAfter``.
        public static let rateLimited = Kind(name: "rate limited")
        /// Nothing was sent.
        public static let unreachable = Kind(name: "unreachable")
        /// No usable response came, so a change may or may not have been made.
        public static let unanswered = Kind(name: "unanswered")
        /// The task was canceled.
        public static let cancelled = Kind(name: "cancelled")
        /// Any other error.
        public static let other = Kind(name: "other")
    }

    /// The causes that Fob's own code must tell apart within a ``Kind``.
    package enum Reason: Sendable {
        /// No login is stored, as opposed to one that has ended.
        case notLoggedIn
        /// The browser's session is too old or another user's, so entering the password again could succeed.
        case unsuitableBrowserSession
        case clientRejected
        case dpopRequired
        case dpopProofRejected
        case insufficientScope
    }

    /// What went wrong, for programs.
    public let kind: Kind
    /// What went wrong and what to do about it, for users.
    public let description: String
    /// The seconds to wait, if the kind is ``Kind/rateLimited``.
    public internal(set) var retryAfter: Int?

    package let message: Message
    package let reason: Reason?
    /// Auth0's own explanation, without secrets or control characters.
    var serverDetail: String?

    /// Makes an error for your own ``TokenProvider``, ``HTTPTransport`` or ``AccountOperations`` to throw.
    public init(_ kind: Kind, _ description: String) { self.init(kind, message: Message(description)) }

    /// Makes an error of the kind ``Kind/rateLimited``.
    public init(retryAfter seconds: Int) {
        self.init(
            .rateLimited, message: "Auth0 allows only a few requests a minute.",
            remedy: .wait(seconds: UInt64(clamping: seconds)))
        retryAfter = seconds
    }

    package init(_ kind: Kind, message: Message, remedy: Auth0Remedy? = nil, reason: Reason? = nil) {
        self.kind = kind
        self.message = message.suggesting(remedy)
        self.description = self.message.description
        self.reason = reason
    }

    /// Converts any error, and keeps its remedies.
    package init(_ error: any Error) {
        if let error = error as? Auth0Error {
            self = error
        } else if error is CancellationError {
            self = .canceled
        } else {
            self.init(.other, message: Failure(error).message)
        }
    }

    /// Whether the request may have reached Auth0 and been carried out.
    var hasUnknownOutcome: Bool { kind == .unanswered || kind == .cancelled }
}

extension Auth0Error {
    static let canceled = Auth0Error(.cancelled, "The request was canceled.")

    static let notLoggedIn = Auth0Error(
        .loginRequired, message: "You are not logged in.", remedy: .logIn, reason: .notLoggedIn)

    static let loginEnded = Auth0Error(.loginRequired, message: "Your login has ended.", remedy: .logInAgain)

    static let loginTimedOut = Auth0Error(
        .loginRequired, message: "The login timed out.", remedy: .logInAgain)

    static func loginDenied(detail: String?) -> Auth0Error {
        Auth0Error(
            .loginRequired, message: message("The login was denied.", quoting: detail), remedy: .logInAgain)
    }

    static let freshLoginRequired = Auth0Error(
        .mfaRequired, message: "Auth0 requires a recent login or a second factor.", remedy: .logInAgain,
        reason: .unsuitableBrowserSession)

    static let clientRejected = Auth0Error(
        .forbidden, message: "The tenant does not accept this client ID.", remedy: .checkClientID,
        reason: .clientRejected)

    static let dpopRequired = Auth0Error(
        .forbidden, message: "This tenant requires DPoP.", remedy: .turnOnDPoP, reason: .dpopRequired)

    static let unreadableResponse = Auth0Error(
        .unanswered, message: "The response is not from Auth0.", remedy: .checkForCaptivePortal)
}

extension Auth0Error: FailureConvertible {
    package var failure: Failure { Failure(message, code: Failure.Code("auth0 \(kind.name)")) }
}

extension Auth0Error: LocalizedError {
    /// The sentences that name the cause.
    public var errorDescription: String? { message.text { _ in "" } }

    /// The sentences that say what the user can do.
    public var recoverySuggestion: String? { message.remedies.map(\.advice).joined(separator: " ").nonBlank }
}
