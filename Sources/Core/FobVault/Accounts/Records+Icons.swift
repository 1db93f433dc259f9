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

    mutating func setIcon(_ picture: Secret?, of id: RecordID) {
        self[Self.iconKind, id]["picture"] = picture
    }

    mutating func purgeIcon(of id: RecordID) { self[Self.iconKind, id].purge() }
}
