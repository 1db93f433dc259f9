/// A code that a key calculated.
public struct OATHCode: Hashable, Sendable {
    /// The code as the user types it, with any leading zeros.
    public let text: String
    /// When the code is valid, in Unix seconds. It is `nil` for HOTP.
    public let validity: Range<UInt64>?

    /// Makes a code without a key, for tests and previews.
    public init(text: String, validity: Range<UInt64>?) {
        self.text = text
        self.validity = validity
    }
}
