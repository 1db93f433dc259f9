import FobOTP
import FobSupport

/// What a sync folder holds, as one device sees it. Taking one writes nothing.
package struct SyncSurvey: Sendable {
    package enum State: Equatable, Sendable {
        case current
        /// A sync engine's conflict copy, which is merged like any other file.
        case copy
        /// Older than a file that its device has published.
        case rolledBack
        /// Completes "The file …".
        case unreadable(String)
        case foreign
        /// Under a key that this vault has retired, which a thief could have. It is never merged.
        case retired
        /// Under a key that has replaced this device's.
        case newer
        /// Under a key that another device made while this one made its own.
        case forked
    }

    package struct File: Sendable {
        package let member: SyncFolder.Member
        package let state: State
        package let isThisDevice: Bool
        package let deviceName: String
        package let lastSeen: UnixTime?
    }

    package private(set) var files: [File] = []
    /// Whether the passphrase was changed elsewhere, so that this device must neither merge nor publish.
    package var isPaused: Bool { !successors.isEmpty }
    /// Whether the folder is really there: an unmounted one is empty, and must not be published into.
    package private(set) var holdsThisVault = false

    /// The names of the keys that have replaced this device's.
    private(set) var successors: Set<String> = []
    /// Everything new in the folder, and which files that came from.
    private(set) var incoming = Records()
    private(set) var merged: [(Header, Path)] = []
    /// What this device's own file holds, if that is readable under the current key.
    private(set) var published: Records?
    /// Whether something else has written under this device's name: a clone, or this disk before a restore.
    private(set) var isNameTaken = false

    /// - Parameter isThorough: Also reads the files that have not changed since they were merged.
    init(of folder: SyncFolder, from records: Records, keys: VaultKeys, isThorough: Bool) throws {
        let members = try folder.members()
        let retired = Dictionary(records.retiredKeys.map { ($0.id, $0) }) { first, _ in first }
        let awaited = Set(records.successors(of: keys.dataKey)).subtracting(retired.values.map(\.name))
        let states = members.map {
            Self.state(of: $0, keys: keys, retired: retired, isPaused: !awaited.isEmpty)
        }

        var found: [(member: SyncFolder.Member, state: State, serial: UInt64?)] = []
        for (member, state) in zip(members, states) {
            let isOwn = member.device != nil && member.device == records.thisDevice
            holdsThisVault =
                holdsThisVault || isOwn && state != .foreign || member.header?.vaultID == keys.vaultID
            var (state, serial): (State, UInt64?) = (state, nil)
            switch (state, member.header) {
            case (.current, let header?), (.copy, let header?):
                guard isThorough || isOwn || !records.hasMerged(header, from: member.path) else { break }
                do {
                    let file = try VaultFile(path: member.path)
                    let theirs = try file.records(key: keys.dataKey).shared
                    serial = member.device.map(theirs.serial)
                    incoming.merge(theirs)
                    if isOwn {
                        (published, isNameTaken) = (theirs, !records.contains(theirs.substance))
                    } else {
                        merged.append((file.header, member.path))
                    }
                } catch {
                    state = .unreadable(VaultError.cause(of: error))
                }
            case (.retired, let header?) where isOwn:
                let theirs = retired[header.keyID].flatMap {
                    try? VaultFile(path: member.path).records(key: $0)
                }
                isNameTaken = theirs.map { !records.contains($0.substance.filter { !$0.holdsKeys }) } ?? false
            case (.unreadable, _): if isOwn { isNameTaken = member.isOfNewerFormat }
            default: if isOwn { isNameTaken = true }
            }
            found.append((member, state, serial))
        }

        // A successor is remembered though its file goes, unless someone who held it has come back to this key.
        successors = awaited.subtracting(incoming.retiredKeys.map(\.name))
            .union(
                found.filter { $0.state == .newer }.compactMap { $0.member.header?.keyID }.map(
                    Alphabet.hex.encode))

        var known = records.filter { $0 == .device }
        known.merge(incoming.filter { $0 == .device })
        files = found.map { member, state, serial in
            let isBehind = serial ?? .max < member.device.map(known.serial) ?? 0
            return File(
                member: member, state: isBehind ? .rolledBack : state,
                isThisDevice: member.device != nil && member.device == records.thisDevice,
                deviceName: member.device.map(known.name) ?? "",
                lastSeen: member.device.flatMap(known.lastSeen))
        }
    }

    /// As far as the header tells.
    private static func state(
        of member: SyncFolder.Member, keys: VaultKeys, retired: [[UInt8]: DataKey], isPaused: Bool
    )
        -> State
    {
        let header: Header
        do {
            header = try member.reading.get()
        } catch {
            return .unreadable(VaultError.cause(of: error))
        }
        let key = keys.dataKey
        if header.keyID == key.id { return member.device == nil ? .copy : .current }
        if retired[header.keyID] != nil {
            // Two devices that each joined the other have retired each other's keys. The greater id then wins,
            // unless this device is paused, and so cannot tell the other.
            return header.retires(key) && (isPaused || key.id.lexicographicallyPrecedes(header.keyID))
                ? .newer : .retired
        }
        if header.retires(key) { return .newer }
        return header.vaultID == keys.vaultID ? .forked : .foreign
    }
}
