import FoundationEssentials

/// Why a request cannot be made, or why a URL is not a reply to it. The text never holds a parameter's value.
public struct FetchCodeError: Error, Equatable, Sendable, CustomStringConvertible {
    /// What is wrong, in words for the app's developer.
    public let description: String

    /// Makes an error with this description, as a test of your error handling may need.
    public init(_ description: String) { self.description = description }
}

extension FetchCodeError: LocalizedError {
    /// The same text as ``description``.
    public var errorDescription: String? { description }
}
