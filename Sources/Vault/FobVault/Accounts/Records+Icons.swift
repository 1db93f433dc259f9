import FobOTP

extension RecordKind {
    static let icon = RecordKind("icon")
}

/// An icon has the same id as its account's record. It is in the extras section, so that fetching a code
/// never reads it.
extension Records {
    /// The account with its icon.
    package func detailsWithIcon(of account: Account) -> AccountDetails {
        var details = account.details
        details.icon = account.ids.lazy.compactMap { self[.icon, $0]["picture"] }.first
        return details
    }

    package mutating func setIcon(_ picture: Secret?, of account: Account) {
        for id in account.ids { setIcon(picture, of: id) }
    }

    /// The site that was last asked for the account's icon. No computer asks it again.
    package func lastIconLookup(of account: Account) -> String { self[.icon, account.id][text: "sought"] }

    package mutating func recordIconLookup(_ site: String, finding picture: Secret?, for account: Account) {
        guard !self[.account, account.id].isPurged else { return }
        self[.icon, account.id][text: "sought"] = site
        if detailsWithIcon(of: account).icon == nil { setIcon(picture, of: account.id) }
    }

    mutating func setIcon(_ picture: Secret?, of id: RecordID) {
        self[.icon, id]["picture"] = picture
    }

    mutating func purgeIcon(of id: RecordID) { self[.icon, id].purge() }
}
