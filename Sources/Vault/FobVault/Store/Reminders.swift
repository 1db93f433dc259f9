import FobLinux

extension RecordKind {
    fileprivate static let reminders = RecordKind("reminders", flags: [.local, .withAccounts])
}

/// What a later command has to do or say. It is in the accounts section, so that looking is quick.
extension Records {
    private static let noticeLimit = 20

    /// What happened while nobody was there to be told.
    var pendingNotices: [String] {
        get { self[.reminders, .only][text: "notices"].split(separator: "\0").map(String.init) }
        set {
            self[.reminders, .only][text: "notices"] = newValue.suffix(Self.noticeLimit).joined(
                separator: "\0")
        }
    }

    /// When the next held record is to be erased.
    var nextErasure: UnixTime? {
        get { self[.reminders, .only][number: "erasure"] }
        set { self[.reminders, .only][number: "erasure"] = newValue }
    }

    /// Whether a merge took away a recovery code that the user may rely on, although nobody asked for that.
    package var needsNewRecoveryCode: Bool {
        get { self[.reminders, .only][flag: "recovery code"] }
        set { self[.reminders, .only][flag: "recovery code"] = newValue }
    }
}
