import FobText

/// Why a ceremony failed.
public struct WebAuthnError: Error, Equatable, Sendable, CustomStringConvertible {
    /// What a browser would reject with: `TypeError`, or a `DOMException` such as `NotAllowedError`.
    public let name: String
    /// For the user. It may say which passkeys exist, so it is not for a web page.
    public let message: String
    /// The same with its code and remedies.
    private let cause: Failure

    public var description: String { "\(name): \(message)" }

    package var failure: Failure {
        Failure("\(name): \(cause.message)", code: cause.code, details: cause.details)
    }

    /// All that a page may know. Refusing, timing out and having no passkey look alike.
    var jsonForPage: JSON {
        [
            "name": name,
            "message": name == Self.notAllowed
                ? "The operation either timed out or was not allowed." : message,
        ]
    }

    static let notAllowed = "NotAllowedError"

    init(_ name: String, _ message: String) {
        self.name = name
        self.message = message
        cause = Failure(Message(message))
    }

    init(_ error: any Error) {
        if let error = error as? WebAuthnError {
            self = error
        } else {
            let failure =
                error is CancellationError ? Failure("It was cancelled, or took too long.") : Failure(error)
            name = Self.notAllowed
            message = failure.description
            cause = failure
        }
    }

    static func type(_ message: String) -> Self { Self("TypeError", message) }
    static func security(_ message: String) -> Self { Self("SecurityError", message) }
    static func notSupported(_ message: String) -> Self { Self("NotSupportedError", message) }
    static func constraint(_ message: String) -> Self { Self("ConstraintError", message) }
    static let alreadyRegistered = Self(
        "InvalidStateError", "One of the excluded credentials is already there.")
}
