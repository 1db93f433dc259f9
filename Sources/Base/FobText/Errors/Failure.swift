/// An error for the user: a code for programs to act on, and a message that names the cause and a remedy.
///
/// It never holds a secret.
package struct Failure: Error, Equatable, CustomStringConvertible {
    /// The broad kinds of failure. The raw values are the exit statuses of `fob`.
    package enum Category: Int32, Sendable {
        case failed = 1
        case usage = 2
        case noSingleMatch = 3
        case locked = 4
        case doneInPart = 5
    }

    /// What went wrong. A module declares a code of its own for each failure that a caller must tell from others.
    package struct Code: Hashable, Sendable {
        private let name: String
        package let category: Category

        package init(_ name: String, category: Category = .failed) {
            self.name = name
            self.category = category
        }

        package static let failed = Code("failed", category: .failed)
        package static let usage = Code("usage", category: .usage)
        package static let noSingleMatch = Code("noSingleMatch", category: .noSingleMatch)
        package static let locked = Code("locked", category: .locked)
        package static let doneInPart = Code("doneInPart", category: .doneInPart)
    }

    package let code: Code
    package let message: Message
    /// Further lines, such as the candidates of an ambiguous query.
    package let details: [Message]

    package init(
        _ message: Message, code: Code = .failed, remedy: (any Remedy)? = nil, details: [Message] = []
    ) {
        self.code = code
        self.message = message.suggesting(remedy)
        self.details = details
    }

    package init(_ error: any Error) {
        if let failure = error as? Failure {
            self = failure
        } else if let convertible = error as? any FailureConvertible {
            self = convertible.failure
        } else {
            self.init(Message(String(describing: error)))
        }
    }

    package var category: Category { code.category }

    package var description: String { message.description }

    /// The message and the first few details, for a dialog.
    package var fullMessage: Message { details.prefix(10).reduce(message) { "\($0)\n\($1)" } }

    package func with(code: Code) -> Failure { Failure(message, code: code, details: details) }

    package static func usage(_ message: Message) -> Failure { Failure(message, code: .usage) }
}

/// An error of another type that has a code or a remedy, which `Failure.init(_:)` keeps.
package protocol FailureConvertible: Error {
    var failure: Failure { get }
}
