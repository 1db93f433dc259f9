import FobUnicode
import FobVault

/// An issuer's name, for judging a page while the account has no site yet.
///
/// The verdict is a guess. So it only orders the picker or causes a warning, and nothing of it is stored.
package struct IssuerName {
    package enum Verdict: Sendable {
        /// The domain has the issuer's name.
        case own
        /// The domain is made to be mistaken for the issuer's.
        case imitation
        case unrelated
    }

    /// The name in lowercase, with only its letters and digits.
    private let name: String
    /// Whether the name has several words, which its domain may join with hyphens.
    private let isCompound: Bool
    /// The issuer's real domains. It is empty if they are not known.
    private let domains: [String]

    /// The words that phishing domains add to a name. Someone's own server is `my-nextcloud.org` instead.
    private static let lures = [
        "2fa", "account", "auth", "billing", "confirm", "help", "login", "logon", "official", "secur",
        "signin",
        "sso", "support", "update", "verif", "wallet",
    ]
    /// The endings that nobody can register.
    private static let privateEndings: Set<Substring> = [
        "example", "home", "internal", "lan", "local", "localhost", "test",
    ]
    /// One letter away from a shorter name, there is too often another real word.
    private static let shortestMisspelledName = 6

    package init(_ issuer: String) {
        // A remark, as in "Google (work)", is not part of the name.
        let text = String(issuer.prefix { $0 != "(" }).lowercased()
        let words = text.split(whereSeparator: \.isWhitespace).map { Self.letters(of: $0) }
        isCompound = words.count > 1 || text.contains("-")
        if let site = Site(found: text), site.host.last?.isLetter == true {
            name = Self.letters(of: Self.ownerLabel(of: site.host))
            domains = [site.host] + WellKnownDomains.byName[name, default: []]
        } else {
            name = words.prefix(1).first { WellKnownDomains.byName[$0] != nil } ?? words.joined()
            domains = WellKnownDomains.byName[name, default: []]
        }
    }

    package func verdict(on page: WebPageAddress) -> Verdict {
        let registered = page.registrableDomain.split(separator: ".")
        let isAddress = page.host.last?.isLetter != true
        guard name.count >= 2, !isAddress, let ownerLabel = registered.first else { return .unrelated }
        let ending = Array(registered.dropFirst())
        let owner = Punycode.decode(label: ownerLabel)
        if isOwn(page.registrableDomain, owner: owner, ending: ending) { return .own }
        let subdomains = page.host.split(separator: ".").dropLast(registered.count).map(
            Punycode.decode(label:))
        return isImitated(byOwner: owner) || isImitated(bySubdomains: subdomains) ? .imitation : .unrelated
    }

    private func isOwn(_ domain: String, owner: String, ending: [Substring]) -> Bool {
        if domains.contains(where: { $0 == domain || $0.hasSuffix(".\(domain)") }) { return true }
        guard isSpelledRight(owner), isCompound || !owner.contains("-"), let last = ending.last else {
            return false
        }
        if Self.privateEndings.contains(last) { return true }
        // Under a hosting service's ending, such as pages.dev, anyone can have any name.
        let isRegistered = ending.count == 1 || (ending.count == 2 && ending[0].count <= 3 && last.count == 2)
        let isCountry = last.count == 2 && !WellKnownDomains.misleadingCountries.contains(last)
        return isRegistered && (domains.isEmpty || (isCountry && domains.contains("\(name).*")))
    }

    private func isImitated(byOwner owner: String) -> Bool {
        let whole = Self.letters(of: owner).skeleton
        let parts = Self.parts(of: owner)
        let isMisspelled =
            name.count >= Self.shortestMisspelledName
            && parts.contains { $0.searchFolded.isOneSlip(from: name.searchFolded) }
        let hasName =
            parts.contains(where: isSpelledRight) || (name.count > 3 && whole.contains(name.skeleton))
        let rest = whole.replacing(name.skeleton, with: "-")
        let hasLure = Self.lures.contains { rest.contains($0.skeleton) } || parts.last == "com"
        return isMisspelled || parts.contains(where: isDisguised)
            || (hasName && (hasLure || !domains.isEmpty))
    }

    /// `gitlab.example.org` is someone's own server, but `gitlab.com.example.org` is not.
    private func isImitated(bySubdomains subdomains: [String]) -> Bool {
        let parts = subdomains.flatMap { $0.split(separator: "-").map(String.init) }
        let fakesDomain = zip(parts, parts.dropFirst()).contains {
            isSpelledRight($0) && ["com", "net", "org"].contains($1)
        }
        let hasWellKnownName = WellKnownDomains.byName[name] != nil && parts.contains(where: isSpelledRight)
        return fakesDomain || hasWellKnownName || parts.contains(where: isDisguised)
    }

    /// A name with accents is also right without them, but not the other way around.
    private func isSpelledRight(_ label: String) -> Bool {
        [name, name.searchFolded].contains(Self.letters(of: label))
    }

    private func isDisguised(_ label: String) -> Bool {
        !isSpelledRight(label) && label.skeleton == name.skeleton
    }

    /// The label without its hyphens, and then the words between them.
    private static func parts(of label: String) -> [String] {
        [letters(of: label)] + label.split(separator: "-").map(String.init)
    }

    private static func letters(of text: some StringProtocol) -> String {
        String(text).filter { $0.isLetter || $0.isNumber }
    }

    /// The `example` of `www.example.com` or `example.co.uk`.
    private static func ownerLabel(of host: String) -> Substring {
        let labels = host.split(separator: ".").dropLast()
        return labels.last { !["ac", "co", "com", "gov", "net", "org"].contains($0) } ?? ""
    }
}
