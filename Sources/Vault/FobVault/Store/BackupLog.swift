import FobLinux
import FobOTP
import FobText

extension RecordKind {
    fileprivate static let home = RecordKind("home", flags: [.local, .withAccounts])
}

/// A vault's record of the backups in one home. Each backup is identified by its nonce.
///
/// The log is stored inside the vault. If an older vault is put back, its log lacks the newer backups, so
/// they are read and merged. There is a log for each home, because several homes can link to one vault file.
struct BackupLog: Equatable {
    /// The backups that are merged into the vault, are under its key, and hold nothing that it has erased.
    var checked: Set<[UInt8]> = []
    /// The backups that failed their checksum, and need not be read again.
    var damaged: Set<[UInt8]> = []
    /// The backup that has everything that the vault has.
    var latest: [UInt8]?

    func knows(_ header: Header) -> Bool { checked.contains(header.nonce) || damaged.contains(header.nonce) }

    func hasLatest(among backups: [BackupFile]) -> Bool { backups.contains { $0.header.nonce == latest } }
}

extension Records {
    subscript(backupLogOf home: RecordID) -> BackupLog {
        get {
            let record = self[.home, home]
            return BackupLog(
                checked: Self.nonces(in: record["checked"]), damaged: Self.nonces(in: record["damaged"]),
                latest: record["latest"]?.revealBytes())
        }
        set {
            self[.home, home]["checked"] = Self.joined(newValue.checked)
            self[.home, home]["damaged"] = Self.joined(newValue.damaged)
            self[.home, home]["latest"] = newValue.latest.map { Secret($0) }
        }
    }

    mutating func changeEveryBackupLog(_ change: (inout BackupLog) -> Void) {
        for home in self[.home].keys { change(&self[backupLogOf: home]) }
    }

    /// Marks this home's backups as unchecked if another home that links to the vault file has purged
    /// something. They may still hold what was purged.
    mutating func recheckBackupsIfPurgedElsewhere(in home: RecordID) {
        let purgeCountAtLastCheck = self[.home, home][number: "purges"] ?? 0
        if purgeCountAtLastCheck != purgeCount { self[backupLogOf: home].checked = [] }
    }

    mutating func recordPurgeCount(in home: RecordID) {
        self[.home, home][number: "purges"] = purgeCount == 0 ? nil : purgeCount
    }

    private var purgeCount: UInt64 { UInt64(all.count { $0.record.isPurged && $0.kind.isRestorable }) }

    /// The folder that a home last synced through. It is stored here too, in case the home's device.json is
    /// lost.
    subscript(syncFolderOf home: RecordID) -> Path? {
        get { self[.home, home][text: "sync folder"].nonBlank.map(Path.init) }
        set { self[.home, home][text: "sync folder"] = newValue?.description ?? "" }
    }

    private static func nonces(in value: Secret?) -> Set<[UInt8]> {
        let bytes = value?.revealBytes() ?? []
        let starts = stride(from: 0, to: bytes.count, by: Sodium.nonceSize)
        return Set(starts.map { Array(bytes[$0...].prefix(Sodium.nonceSize)) })
    }

    private static func joined(_ nonces: Set<[UInt8]>) -> Secret {
        Secret(nonces.sorted { $0.lexicographicallyPrecedes($1) }.flatMap(\.self))
    }
}
