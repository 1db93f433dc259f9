extension RecordKind {
    /// The record has the id of its account, whether that account is in the vault or on a security key.
    static let sites = RecordKind("sites", flags: .withAccounts)
}

/// The websites that an account is linked to. Its codes are filled into their pages.
extension Records {
    private static let prefix = "site:"

    package func sites(of ids: [RecordID]) -> [String] {
        Set(ids.flatMap { self[.sites, $0].members(Self.prefix) }).sorted()
    }

    package var sitesByAccount: [(id: RecordID, site: String)] {
        unpurged(.sites).flatMap { id, _ in sites(of: [id]).map { (id, $0) } }
    }

    package mutating func linkSite(_ id: RecordID, to site: String) {
        self[.sites, id][flag: Self.prefix + site] = true
    }

    package mutating func unlinkSite(_ id: RecordID, from site: String) {
        self[.sites, id][flag: Self.prefix + site] = false
    }
}
