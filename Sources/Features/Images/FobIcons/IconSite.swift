import FobText
import FobUnicode
import FobVault

/// The public web site that an account's icon may be asked of.
package struct IconSite: Hashable, Sendable {
    package let host: String

    /// The site that the account names, or else its issuer plus `.com`.
    ///
    /// The host of an e-mail address does not count: it is the user's provider, and not the site.
    package init?(issuer: String, name: String, website stated: String) {
        let words = (issuer + " " + name).split { $0.isWhitespace || "()".contains($0) }.map(String.init)
        let named = words.prefix(issuer.isEmpty ? words.count : issuer.split(separator: " ").count).lazy
            .compactMap(IconSite.init(address:)).first
        let guess = issuer.searchFolded.filter { !" '’".contains($0) }
        guard
            let site = stated.isEmpty
                ? named ?? (guess.contains(".") ? nil : IconSite(address: guess + ".com"))
                : IconSite(address: stated)
        else {
            return nil
        }
        self = site
    }

    package init?(of entry: AccountDetails, website stated: String) {
        self.init(issuer: entry.issuer, name: entry.name, website: stated)
    }

    /// `example.com` or `https://example.com/login`. An imported name must not lead into the user's own network.
    package init?(address: String) {
        let address = address.trimmed.lowercased()
        let scheme = ["https://", "http://"].first(where: address.hasPrefix) ?? ""
        host = String(address.dropFirst(scheme.count).prefix { $0 != "/" })
        let labels = host.split(separator: ".", omittingEmptySubsequences: false)
        let isWellFormed = labels.allSatisfy {
            (1...63).contains($0.count)
                && $0.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        }
        guard isWellFormed, labels.count > 1, host.count < 254, let last = labels.last, last.count > 1,
            last.first?.isLetter == true,
            !["local", "localhost", "localdomain", "internal", "lan", "home", "corp", "arpa", "onion"]
                .contains(last)
        else { return nil }
    }
}
