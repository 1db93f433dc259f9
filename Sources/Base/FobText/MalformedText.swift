/// An error for text that breaks its grammar or exceeds a limit. It never quotes the text, which may be secret.
package struct MalformedText: Error, Equatable, CustomStringConvertible {
    /// A whole sentence that says what is wrong.
    package let description: String

    package init(_ description: String) { self.description = description }
}
