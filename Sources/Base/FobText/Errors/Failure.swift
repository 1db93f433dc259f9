/// An error for the user: one line that names the cause and the way out, and never holds a secret.
package struct Failure: Error, Equatable, CustomStringConvertible {
    /// What callers may act on. Raw values are the exit statuses of `fob`.
    package enum Category: Int32, Sendable {
        case failed = 1
        case usage = 2
        case noSingleMatch = 3
        case locked = 4
        case doneInPart = 5
    }

    package let reason: Category
    package let description: String
    /// Further lines, such as the candidates of an ambiguous query.
    package let details: [String]

    package init(_ description: String, reason: Category = .failed, details: [String] = []) {
        self.reason = reason
        self.description = description
        self.details = details
    }

    package init(_ error: any Error) {
        self = error as? Failure ?? Failure(String(describing: error))
    }

    /// With the first of the details, for a dialog.
    package var fullText: String { ([description] + details.prefix(10)).joined(separator: "\n") }

    package func with(reason: Category) -> Failure { Failure(description, reason: reason, details: details) }

    package static func usage(_ description: String) -> Failure { Failure(description, reason: .usage) }
}
