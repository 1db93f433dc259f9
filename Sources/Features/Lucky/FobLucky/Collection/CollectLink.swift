/// A link that collects a lucky code: `checkem://CODE` or `fob://collect/CODE`.
package enum CollectLink {
    /// The code in the link, or `nil` if it is some other link.
    package static func code(in link: String) -> String? {
        guard let prefix = ["checkem://", "fob://collect/"].first(where: link.lowercased().hasPrefix) else {
            return nil
        }
        let code = link.dropFirst(prefix.count)
        // Browsers add a slash to a link that has only a host.
        return String(code.last == "/" ? code.dropLast() : code)
    }
}
