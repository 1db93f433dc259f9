import FobText

/// A web page that asks for a code.
package struct WebPageAddress: Sendable {
    package let host: String
    /// The part of the host that its owner registered, or the whole host if it has no such part.
    package let registrableDomain: String
    fileprivate let port: UInt16

    /// - Parameter registrableDomain: Comes from the Public Suffix List, which the vault does not load.
    package init?(_ url: StrictURL, registrableDomain: String?) {
        guard url.isWeb, let host = url.host.flatMap(Site.init(parsing:))?.host else { return nil }
        self.host = host
        self.registrableDomain = registrableDomain.flatMap(Site.init(parsing:))?.host ?? host
        port = url.port ?? (url.scheme == "https" ? 443 : 80)
    }
}

/// How closely a page belongs to a site.
package enum SiteMatch: Comparable, Sendable {
    /// The page belongs to someone else.
    case unrelated
    /// The page has the site's registrable domain, but another host or port. It may belong to another
    /// customer of the same service, so the user must be asked.
    case sameDomain
    /// The page is on the site's host, or on a subdomain of it.
    case sameSite
}

extension Site {
    package func match(_ page: WebPageAddress) -> SiteMatch {
        // This also keeps a public suffix, such as `github.io`, from matching the sites under it.
        let hasSameOwner = host.isWithin(page.registrableDomain)
        guard scheme != "ssh", hasSameOwner else { return .unrelated }
        let coversHost = covers(host: page.host)
        let coversPort = port == nil || port == page.port
        return coversHost && coversPort ? .sameSite : .sameDomain
    }

    /// Whether that is the site's host or a subdomain of it. A leading `www` does not count as part of the host.
    package func covers(host other: String) -> Bool {
        let parent = String(host.trimmingPrefix("www."))
        return other.isWithin(parent.contains(".") ? parent : host)
    }

    /// Whether this site names exactly that ssh server. A subdomain is another machine, so it does not count.
    /// A port or a user counts only if both sides have one.
    package func isSSHServer(host: String, port: UInt16? = nil, user: String? = nil) -> Bool {
        guard self.host == Site(parsing: host)?.host else { return false }
        let isWebURL = scheme == "http" || scheme == "https"
        let portsAgree = isWebURL || self.port == nil || port == nil || self.port == port
        let usersAgree = self.user == nil || user == nil || self.user == user
        return portsAgree && usersAgree
    }
}

extension [Site] {
    /// The closest match of any of the sites.
    package func match(_ page: WebPageAddress) -> SiteMatch { map { $0.match(page) }.max() ?? .unrelated }

    /// The sites that the user means by `site`. A bare host means every site on that host, and a URL means
    /// itself if it is in the list.
    package func named(by site: Site) -> [Site] {
        let isBareHost = site.description == site.host
        if !isBareHost, contains(site) { return [site] }
        return filter { other in
            other.host == site.host && (isBareHost || other.isSamePlace(as: site))
        }
    }

    /// Removes the sites that the user means by `site`, and throws if there are none.
    package mutating func remove(named site: Site) throws {
        let named = self.named(by: site)
        guard !named.isEmpty else {
            throw Failure("The account has no such site.", remedy: RecordRemedy.checkSites)
        }
        removeAll(where: named.contains)
    }

    /// The list with those of `others` that it does not have yet, whatever their paths.
    package func addingNew(_ others: [Site]) -> [Site] {
        var result = self
        for site in others where result.count < Site.countLimit {
            if !result.contains(where: site.isSamePlace) { result.append(site) }
        }
        return result.sorted()
    }
}

extension Site {
    fileprivate func isSamePlace(as other: Site) -> Bool {
        host == other.host && port == other.port && user == other.user
            && (scheme == "ssh") == (other.scheme == "ssh")
    }
}

extension String {
    fileprivate func isWithin(_ domain: String) -> Bool { self == domain || hasSuffix(".\(domain)") }
}
