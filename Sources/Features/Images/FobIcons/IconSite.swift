import FobText
import FobUnicode
import FobVault

/// The public website from which an account's icon may be fetched.
package struct IconSite: Hashable, Sendable {
    package let host: String

    /// The top-level domains that name private networks.
    private static let privateDomains: Set<Substring> = [
        "local", "localhost", "localdomain", "internal", "lan", "home", "corp", "arpa", "onion",
    ]

    /// The account's website if it has one, or else a host in its label, or else its issuer plus `.com`.
    ///
    /// The host of an email address does not count, because it is the user's email provider and not the site.
    package init?(issuer: String, name: String, website: String) {
        let site =
            website.isEmpty
            ? Self.named(in: issuer.isEmpty ? name : issuer) ?? Self.guessed(from: issuer)
            : IconSite(address: website)
        guard let site else { return nil }
        self = site
    }

    /// One of the account's sites, or a guess if it has none. A guess serves only to ask for an icon.
    package init?(issuer: String, name: String, sites: [Site]) {
        let websites = sites.filter { $0.webAddress != nil }.compactMap { IconSite(address: $0.host) }
        let issuersOwn = websites.first { $0.host.split(separator: ".").contains(Brand.key(issuer)[...]) }
        let site =
            sites.isEmpty ? IconSite(issuer: issuer, name: name, website: "") : issuersOwn ?? websites.first
        guard let site else { return nil }
        self = site
    }

    package init?(of details: AccountDetails) {
        self.init(issuer: details.issuer, name: details.name, sites: details.sites)
    }

    /// Takes an address such as `example.com` or `https://example.com/login`.
    ///
    /// It fails for IP addresses and private names, because an imported account must not make Fob contact the user's
    /// own network.
    package init?(address: String) {
        let address = address.trimmed.lowercased()
        let scheme = ["https://", "http://"].first(where: address.hasPrefix) ?? ""
        host = String(address.dropFirst(scheme.count).prefix { $0 != "/" })
        let labels = host.split(separator: ".", omittingEmptySubsequences: false)
        guard labels.count > 1, let topLevel = labels.last else { return nil }
        let isWellFormed = host.count < 254 && topLevel.count > 1 && labels.allSatisfy(Self.isValidLabel)
        let mayBeIPAddress = !(topLevel.first?.isLetter ?? false)
        let isPrivateName = Self.privateDomains.contains(topLevel)
        guard isWellFormed, !mayBeIPAddress, !isPrivateName else { return nil }
    }

    private static func isValidLabel(_ label: Substring) -> Bool {
        (1...63).contains(label.count)
            && label.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
    }

    /// The first word of `text` that is a host.
    private static func named(in text: String) -> IconSite? {
        let words = text.split { $0.isWhitespace || "()".contains($0) }
        return words.lazy.compactMap { IconSite(address: String($0)) }.first
    }

    private static func guessed(from issuer: String) -> IconSite? {
        let name = issuer.searchFolded.filter { !" '’".contains($0) }
        return name.contains(".") ? nil : IconSite(address: name + ".com")
    }
}
