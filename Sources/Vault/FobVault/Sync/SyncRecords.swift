import FobLinux
import FobOTP
import FobText
import FobUnicode

extension RecordKind {
    /// What a device says of itself in the file that it publishes.
    static let device = RecordKind("device")
    fileprivate static let syncState = RecordKind("sync", flags: [.local, .withAccounts])
    fileprivate static let mergedFiles = RecordKind("merged files", flags: .local)
}

extension Records {
    /// What is worth a backup or a new sync file. Devices' news of themselves is not, or they would echo for ever.
    var userRecords: Records { shared.filter { $0 != .device } }

    /// The random name that this device publishes under.
    var thisDevice: RecordID? {
        get { RecordID(self[.syncState, .only][text: "device"]) }
        set { self[.syncState, .only][text: "device"] = newValue?.description ?? "" }
    }

    /// The ids of the keys that are known to have replaced `key`. Once seen, deleting their files changes nothing.
    func successors(of key: DataKey) -> [String] {
        self[.syncState, .only].members("successor:\(key.hexID):")
    }

    mutating func setSuccessors(_ names: Set<String>, of key: DataKey) {
        for name in names.union(successors(of: key)) {
            self[.syncState, .only][flag: "successor:\(key.hexID):\(name)"] = names.contains(name)
        }
    }

    func hasMerged(_ header: Header, from path: Path) -> Bool {
        self[.mergedFiles, .only][path.name.nfcNormalized] == Secret(header.nonce)
    }

    mutating func recordMerge(_ header: Header, from path: Path) {
        self[.mergedFiles, .only][path.name.nfcNormalized] = Secret(header.nonce)
    }

    /// Rises with each file that the device publishes, whatever its clock says.
    func serial(of device: RecordID) -> UInt64 { self[.device, device].fields["seen"]?.version ?? 0 }

    func lastSeen(_ device: RecordID) -> UnixTime? { self[.device, device][number: "seen"] }

    func name(of device: RecordID) -> String { self[.device, device][text: "name"] }

    mutating func recordPublication(as device: RecordID, named name: String, at time: UnixTime) {
        // The time, where it is ahead, carries the serial over the loss of the file that held it.
        let seen = Field(
            version: max(serial(of: device).addingSaturating(1), time),
            value: .build { $0.append(bigEndian: time) })
        self[.device, device].merge(Record(fields: ["seen": seen]))
        self[.device, device][text: "name"] = name
    }
}
