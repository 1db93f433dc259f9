import FobText

/// One computer's files, and what the rules need to know of its past.
struct Computer {
    static let vaultPath = "home/vault.fob"

    let name: String
    let time: Double
    var disk = Disk()
    /// The passphrase that the computer's user types.
    var passphrase: String
    /// What Fob said during the last event.
    var messages: [Message] = []
    /// The other passphrases that were typed during the last event.
    var typed: [String] = []

    /// Each version of its sync file, oldest first.
    var published: [(path: String, bytes: [UInt8])] = []
    /// The computer's first vault file, and the last one under each key that it has replaced.
    var earlierVaults: [[UInt8]] = []

    /// The accounts that it has had, and that were not purged here.
    var accounts: Set<String> = []
    var purged: Set<String> = []
    /// The highest HOTP counter that it has had.
    var counter: UInt64 = 0
    /// The keys that it has had, by name.
    var keys: Set<String> = []
    var workingCodes: Set<String> = []
    /// The recovery codes that have opened its vault, and then no longer did.
    var revokedCodes: Set<String> = []
    /// Its vault after the last command.
    var lastVault: Contents?

    var vault: [UInt8] { disk[Self.vaultPath] ?? [] }

    var isSyncing: Bool {
        String(decoding: disk["home/device.json"] ?? [], as: UTF8.self).contains("sync-folder")
    }

    static func name(_ index: Int) -> String { String(Character(Unicode.Scalar(UInt8(65 + index)))) }

    func files(in folder: String) -> [(path: String, bytes: [UInt8])] {
        disk.filter { $0.key.hasPrefix(folder + "/") }.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
    }
}
