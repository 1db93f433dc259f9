import FobLinux
import FobOTP
import FobText
import FobUnicode

extension RecordKind {
    /// A device's name and the time when it last synced. Each device writes its own into the file that it
    /// publishes.
    static let device = RecordKind("device")
    fileprivate static let syncState = RecordKind("sync", flags: [.local, .withAccounts])
    fileprivate static let mergedFiles = RecordKind("merged files", flags: .local)
}

extension Records {
    /// The records whose change calls for a new sync file. Device records are left out, or each device's file
    /// would make the others publish again, forever.
    var userRecords: Records { shared.filter { $0 != .device } }

    /// The random id that this device's sync file is named after.
    var thisDevice: RecordID? {
        get { RecordID(self[.syncState, .only][text: "device"]) }
        set { self[.syncState, .only][text: "device"] = newValue?.description ?? "" }
    }

    /// The ids, in hexadecimal, of the keys that are known to have replaced `key`. They are stored in the
    /// vault, so deleting their files from the sync folder does not resume sync.
    func successors(of key: DataKey) -> [String] {
        self[.syncState, .only].members("successor:\(key.hexID):")
    }

    mutating func setSuccessors(_ hexIDs: Set<String>, of key: DataKey) {
        for name in hexIDs.union(successors(of: key)) {
            self[.syncState, .only][flag: "successor:\(key.hexID):\(name)"] = hexIDs.contains(name)
        }
    }

    func hasMerged(_ header: Header, from path: Path) -> Bool {
        self[.mergedFiles, .only][path.name.nfcNormalized] == Secret(header.nonce)
    }

    mutating func recordMerge(_ header: Header, from path: Path) {
        self[.mergedFiles, .only][path.name.nfcNormalized] = Secret(header.nonce)
    }

    /// A number that rises with each file that the device publishes, even if its clock is wrong.
    func serial(of device: RecordID) -> UInt64 { self[.device, device].fields["seen"]?.version ?? 0 }

    func lastSeen(_ device: RecordID) -> UnixTime? { self[.device, device][number: "seen"] }

    func name(of device: RecordID) -> String { self[.device, device][text: "name"] }

    mutating func recordPublication(as device: RecordID, named name: String, at time: UnixTime) {
        // The serial is at least the time, so that it still rises after the file with the previous serial is
        // lost.
        let seen = Field(
            version: max(serial(of: device).addingSaturating(1), time),
            value: .build { $0.append(bigEndian: time) })
        self[.device, device].merge(Record(fields: ["seen": seen]))
        self[.device, device][text: "name"] = name
    }
}
