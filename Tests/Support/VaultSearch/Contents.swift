import FobOTP
import FobVault

/// What a vault file holds. Keys and recovery codes are given by name, so that this does not depend on their
/// bytes.
struct Contents: Hashable {
    let key: String
    let retiredKeys: Set<String>
    let accounts: Set<String>
    /// `nil` if the HOTP account has been purged.
    let counter: UInt64?
    /// The recovery codes that open it.
    let codes: Set<String>
    /// How many records of each kind there are, and how many of them are purged. This tells apart states that
    /// differ in ways that the rules do not look at.
    private let recordCounts: [String: [Int]]
    private let isPaused: Bool

    /// The number of these records depends on the order of events, and affects nothing.
    private static let uncountedKinds: Set = ["device", "merged files", "home", "reminders"]

    /// `nil` if it is damaged, or under a key that no vault has had.
    init?(of bytes: [UInt8], in world: World) {
        guard let file = try? VaultFile(bytes: bytes), let key = world.keys[file.header.keyID],
            let records = try? file.records(key: key.dataKey)
        else { return nil }
        self.key = key.name
        retiredKeys = Set(records.retiredKeys.compactMap { world.keys[$0.id]?.name })
        accounts = Set(records.accounts.active.map(\.issuer))
        counter = records.accounts.all.compactMap(\.generator.counter).max()
        codes = Set(world.codes.filter { file.header.dataKey(recoveryCode: $0.code) != nil }.map(\.name))
        recordCounts = Dictionary(
            uniqueKeysWithValues: records.byKind.filter { !Self.uncountedKinds.contains($0.key.name) }.map {
                ($0.key.name, [$0.value.count, $0.value.count { $0.value.isPurged }])
            })
        isPaused = records.byKind.values.flatMap(\.values).contains {
            !$0.members("successor:\(key.hex):").isEmpty
        }
    }
}
