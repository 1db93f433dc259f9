import FobText

/// An account's name as a prompt shows it. A site chooses the name, and must not push the buttons off the screen.
package func shortenedAccountName(_ name: String) -> String {
    let limit = 80
    let line = String(name.unicodeScalars.prefix(limit)).escapingControlCharacters
    return (line.nonBlank ?? "(no name)") + (name.unicodeScalars.count > limit ? "…" : "")
}
