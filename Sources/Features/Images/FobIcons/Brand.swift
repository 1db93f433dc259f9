import FobText
import FobUnicode
import FobVault

/// What is known for sure about whose account this is, for finding its icon without a network.
///
/// Names are compared whole, because a wrong logo is worse than none: people choose a code by it.
package struct Brand: Hashable, Sendable {
    private let issuer: String
    private let hosts: [String]

    /// The parts of a host that lead to the same company's login, and not to someone whom it hosts.
    private static let ownSubdomains: Set<Substring> = [
        "www", "account", "accounts", "app", "auth", "id", "login", "my", "signin", "sso",
    ]

    /// - Parameter hosts: The hosts of the account's sites.
    package init(issuer: String, hosts: [String]) {
        self.issuer = issuer
        self.hosts = hosts
    }

    package init(of details: AccountDetails) {
        self.init(issuer: details.issuer, hosts: details.sites.map(\.host))
    }

    /// A name without case, accents, spaces or punctuation, so that `Battle.net` is `battlenet`.
    static func key(_ name: String) -> String {
        name.searchFolded.filter { $0.isLetter || $0.isNumber || $0 == "+" }
    }

    /// The keys of the names to look for, best first.
    var keys: [String] {
        // A remark, as in "Google (work)", is not part of the name.
        let names = [issuer, String(issuer.prefix { $0 != "(" })] + hosts.filter { $0.contains(".") }
        // Under other endings, a famous name often belongs to someone else.
        let owners = domains.filter { ["com", "org", "net"].contains($0.ending) }.map(\.owner)
        return (names + owners).map(Self.key).filter { !$0.isEmpty }
    }

    /// The domains of the sites, and of an issuer such as `github.com`.
    var domains: [(owner: String, ending: String)] {
        ([IconSite(address: issuer)?.host].compactMap(\.self) + hosts).compactMap { host in
            let labels = host.split(separator: ".")
            guard labels.count >= 2, labels.dropLast(2).allSatisfy(Self.ownSubdomains.contains) else {
                return nil
            }
            return (String(labels[labels.count - 2]), String(labels[labels.count - 1]))
        }
    }
}
