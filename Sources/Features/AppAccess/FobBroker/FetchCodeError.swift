/// Why a request cannot be made, or a URL is no reply to it. The text never holds a parameter's value.
public struct FetchCodeError: Error, Equatable, Sendable, CustomStringConvertible {
    public let description: String

    init(_ description: String) { self.description = description }
}
