import FobOTP

extension RecordKind {
    /// The record has the id of its account, whether that account is in the vault or on a security key.
    static let sites = RecordKind("sites", flags: .withAccounts)
}

private enum SiteField {
    /// This prefix is followed by a registrable domain, which is all that release 0.1.0 can compare a page with.
    static let domain = "site:"
    /// This prefix is followed by any other site.
    static let address = "address:"
    /// A copy of the icon record's field, so that the sites can be read without the icons.
    static let website = "website"
    /// The field of the icon record in which release 0.1.0 stores the Website that the user typed.
    static let iconWebsite = "site"
}

/// An account in the vault has its sites in ``AccountDetails/sites``. These functions work by id, so they also
/// serve accounts on security keys.
extension Records {
    package func sites(of ids: [RecordID]) -> [Site] {
        var sites: Set<Site> = []
        for id in ids {
            let record = self[.sites, id]
            let texts = record.members(SiteField.domain) + record.members(SiteField.address)
            sites.formUnion(texts.compactMap(Site.init(parsing:)))
            if let website = website(of: id) { sites.insert(website) }
        }
        return sites.sorted()
    }

    package var sitesByAccount: [(id: RecordID, site: Site)] {
        unpurged(.sites).flatMap { id, _ in sites(of: [id]).map { (id, $0) } }
    }

    /// Makes `sites` the whole list. Only the differences are written, so they merge with other edits.
    package mutating func setSites(_ sites: [Site], of ids: [RecordID]) {
        let old = self.sites(of: ids)
        for id in ids {
            for site in old where !sites.contains(site) { removeSite(site, from: id) }
            for site in sites where !old.contains(site) {
                let isShortDomain = site.description == site.host && site.host.count { $0 == "." } <= 1
                let prefix = isShortDomain ? SiteField.domain : SiteField.address
                self[.sites, id][flag: prefix + site.description] = true
            }
        }
    }

    /// Adds a registrable domain, in the form that every release fills codes for.
    package mutating func linkSite(_ id: RecordID, to domain: String) {
        self[.sites, id][flag: SiteField.domain + domain] = true
    }

    /// Removes a site from every field that has it.
    package mutating func removeSite(_ site: Site, from id: RecordID) {
        for prefix in [SiteField.domain, SiteField.address] {
            for text in self[.sites, id].members(prefix) where Site(parsing: text) == site {
                self[.sites, id][flag: prefix + text] = false
            }
        }
        guard website(of: id) == site else { return }
        copyWebsite(of: id)
        self[.sites, id][SiteField.website] = nil
        self[.icon, id][SiteField.iconWebsite] = nil
    }

    /// Whether a Website from release 0.1.0 has yet to be copied by ``copyWebsites()``.
    var hasWebsitesToCopy: Bool { self[.icon].keys.contains { uncopiedWebsite(of: $0) != nil } }

    /// Copies each Website with its version, so every computer makes the same copy.
    mutating func copyWebsites() {
        for id in self[.icon].keys { copyWebsite(of: id) }
    }

    private mutating func copyWebsite(of id: RecordID) {
        guard let field = uncopiedWebsite(of: id) else { return }
        self[.sites, id].merge(Record(fields: [SiteField.website: field]))
    }

    private func uncopiedWebsite(of id: RecordID) -> Field? {
        guard let field = self[.icon, id].fields[SiteField.iconWebsite], !self[.sites, id].isPurged else {
            return nil
        }
        guard let copy = self[.sites, id].fields[SiteField.website] else { return field }
        return copy < field ? field : nil
    }

    private func website(of id: RecordID) -> Site? {
        let field = uncopiedWebsite(of: id) ?? self[.sites, id].fields[SiteField.website]
        return field.flatMap { Site(found: $0.value.revealText()) }
    }
}
