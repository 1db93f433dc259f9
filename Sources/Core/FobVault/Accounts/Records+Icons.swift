import FobOTP

/// An icon has the id of its account's record. It is in the extras section, so that codes do not wait for it.
extension Records {
    private static let iconKind = RecordKind("icon")

    /// The account with its icon.
    package func entry(of account: Account) -> Entry {
        var entry = account.entry
        entry.icon = account.ids.lazy.compactMap { self[Self.iconKind, $0]["picture"] }.first
        return entry
    }

    package mutating func setIcon(_ picture: Secret?, of account: Account) {
        for id in account.ids { setIcon(picture, of: id) }
    }

    /// The web site that the user has named for its icon.
    package func site(of account: Account) -> String { self[Self.iconKind, account.id][text: "site"] }

    package mutating func setSite(_ site: String, of account: Account) {
        self[Self.iconKind, account.id][text: "site"] = site
    }

    /// The site that was last asked for its icon. It is not asked again, by any computer.
    package func soughtSite(of account: Account) -> String { self[Self.iconKind, account.id][text: "sought"] }

    package mutating func noteSought(_ site: String, finding picture: Secret?, for account: Account) {
        guard !self[.account, account.id].isPurged else { return }
        self[Self.iconKind, account.id][text: "sought"] = site
        if entry(of: account).icon == nil { setIcon(picture, of: account.id) }
    }

    mutating func setIcon(_ picture: Secret?, of id: RecordID) {
        self[Self.iconKind, id]["picture"] = picture
    }

    mutating func purgeIcon(of id: RecordID) { self[Self.iconKind, id].purge() }
}
