import FobOTP

/// Each list and each use is a field with a random name, so no two computers write the same field, and a merge
/// loses neither. The fields are in the account's own record, so every release purges and holds them with it.
extension Record {
    /// This prefix is followed by the list's position and a random name. The value has a code on each line.
    private static let listPrefix = "backup codes:"
    /// This prefix is followed by a random name. The value is the code that was used.
    private static let usePrefix = "backup use:"

    /// The codes of every list in order, without regard to their uses.
    var listedBackupCodes: [BackupCode] {
        values(Self.listPrefix).flatMap { $0.slice.split(separator: 0x0A) }.compactMap {
            BackupCode($0.secret)
        }
    }

    /// Whether a list was ever removed, replaced or moved. Its field stays, without a value.
    var hasRemovedBackupCodes: Bool { fields.contains { $1.value.isEmpty && $0.hasPrefix(Self.listPrefix) } }

    var usedBackupCodes: [BackupCode.Identity] { values(Self.usePrefix).map(BackupCode.Identity.init) }

    /// Adds a list of the codes that are new, and a use for each code that is used.
    mutating func addBackupCodes(_ codes: [BackupCode]) {
        for code in codes where code.isUsed { markUsed(code.identity) }
        let known = Set(listedBackupCodes.map(\.identity))
        let newCodes = codes.withoutRepeats.filter { !known.contains($0.identity) }
        guard !newCodes.isEmpty else { return }
        // The position has a fixed width, because lists are sorted by name.
        let position = String(10_000 + fields.keys.count { $0.hasPrefix(Self.listPrefix) }).dropFirst()
        self["\(Self.listPrefix)\(position) \(Self.randomName())"] = .build { list in
            for code in newCodes {
                list.append(code.text)
                list.append("\n")
            }
        }
    }

    /// The uses stay, so that adding the same list again does not bring a used code back.
    mutating func removeBackupCodes() {
        for name in members(Self.listPrefix) { self[Self.listPrefix + name] = nil }
    }

    mutating func markUsed(_ code: BackupCode.Identity) {
        guard !usedBackupCodes.contains(code) else { return }
        self[Self.usePrefix + Self.randomName()] = code.text
    }

    /// Undoes only the uses that this record knows, so a use on another computer still counts.
    mutating func markUnused(_ code: BackupCode.Identity) {
        for name in members(Self.usePrefix)
        where self[Self.usePrefix + name].map(BackupCode.Identity.init) == code {
            self[Self.usePrefix + name] = nil
        }
    }

    private func values(_ prefix: String) -> [Secret] { members(prefix).compactMap { self[prefix + $0] } }

    private static func randomName() -> String { String(RecordID.random().description.prefix(16)) }
}
