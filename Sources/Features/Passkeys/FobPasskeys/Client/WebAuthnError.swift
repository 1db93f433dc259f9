import FobText

/// Why a ceremony failed.
public struct WebAuthnError: Error, Equatable, Sendable, CustomStringConvertible {
    /// What a browser would reject with: `TypeError`, or a `DOMException` such as `NotAllowedError`.
    public let name: String
    /// For the user. It may say which passkeys exist, so it is not for a web page.
    public let message: String
    private let reason: Failure.Category
    private let details: [String]

    public var description: String { "\(name): \(message)" }

    package var failure: Failure { Failure(description, reason: reason, details: details) }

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
        (self.name, self.message, reason, details) = (name, message, .failed, [])
    }

    init(_ error: any Error) {
        if let error = error as? WebAuthnError {
            self = error
        } else {
            let failure =
                error is CancellationError ? Failure("It was cancelled, or took too long.") : Failure(error)
            (name, message, reason, details) = (
                Self.notAllowed, failure.description, failure.reason, failure.details
            )
        }
    }

    static func type(_ message: String) -> Self { Self("TypeError", message) }
    static func security(_ message: String) -> Self { Self("SecurityError", message) }
    static func notSupported(_ message: String) -> Self { Self("NotSupportedError", message) }
    static func constraint(_ message: String) -> Self { Self("ConstraintError", message) }
    static let alreadyRegistered = Self(
        "InvalidStateError", "One of the excluded credentials is already there.")
}
