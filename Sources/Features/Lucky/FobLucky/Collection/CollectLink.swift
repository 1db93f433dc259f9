/// A link that collects a lucky code: `fob://collect/CODE`, or `checkem://CODE` as the iOS app Check 'em writes it.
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
