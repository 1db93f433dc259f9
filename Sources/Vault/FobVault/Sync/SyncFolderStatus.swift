import FobLinux
import FobOTP

/// What a sync folder holds, as one device sees it. Taking one writes nothing.
package struct SyncFolderStatus: Sendable {
    package enum State: Equatable, Sendable {
        case current
        /// A sync engine's conflict copy, which is merged like any other file.
        case conflictCopy
        /// A saved copy, or another computer's vault that is a link into the folder. It is merged too.
        case savedCopy
        /// Older than a file that its device has published.
        case rolledBack
        case unreadable(VaultFileProblem)
        case foreign
        /// Under a key that this vault has retired, which a thief could have. It is never merged.
        case retired
        /// Under a key that has replaced this device's.
        case newer
        /// Under a key that another device made while this one made its own.
        case forked
    }

    package struct File: Sendable {
        package let vaultCopy: VaultCopy
        package fileprivate(set) var state: State
        package let isThisDevice: Bool
        package fileprivate(set) var deviceName = ""
        package fileprivate(set) var lastSeen: UnixTime?
        /// Whether it has something that the vault lacks. Only a survey of everything tells.
        package fileprivate(set) var hasUnmergedChanges = false
        fileprivate var serial: UInt64?
    }

    /// Which files to read.
    enum Depth {
        /// Those under the current key that have changed since they were merged.
        case changes
        /// Also those that are trusted for their counters alone.
        case counters
        case everything
    }

    package private(set) var files: [File] = []
    /// Whether the passphrase was changed elsewhere, so that this device must neither merge nor publish.
    package var isPaused: Bool { !successors.isEmpty }
    /// Whether another computer has a key of its own, so that neither merges the other's file.
    package var isForked: Bool { files.contains { $0.state == .forked } }
    /// Whether the folder is really there: an unmounted one is empty, and must not be published into.
    package private(set) var holdsThisVault = false
    /// Whether some file there has all that the vault has. Only a survey of everything tells.
    package private(set) var hasAllChanges = false

    /// Everything new in the files under the current key.
    private(set) var incoming = Records()
    /// What this device's own file holds, if that is readable under the current key.
    private(set) var published: Records?

    private let key: DataKey
    private let device: RecordID?
    private let takesCounters: Bool
    /// The names of the keys that have replaced this device's, and of those that no longer count as such.
    private var successors: Set<String> = []
    private var formerSuccessors: Set<String> = []
    private var merged: [(Header, Path)] = []
    private var underRetiredKeys: [Records] = []
    /// What was written under this device's name, and whether that cannot even be read.
    private var underOwnName = Records()
    private var isNameUnusable = false

    init(of folder: SyncFolder, from vault: Vault.Snapshot, at vaultPath: Path, reading depth: Depth) throws {
        let records = vault.records
        let history = KeyHistory(of: records, keys: vault.keys)
        key = history.current
        device = records.thisDevice
        takesCounters = depth == .counters
        formerSuccessors = Set(records.retiredKeys.map(\.hexID))
        let awaited = Set(records.successors(of: key)).subtracting(formerSuccessors)

        for member in try folder.copies(except: vaultPath) {
            let state = Self.state(of: member, history: history, isPaused: !awaited.isEmpty)
            var file = File(
                vaultCopy: member, state: state, isThisDevice: device != nil && member.device == device)
            try read(&file, into: records, history: history, depth: depth)
            let isOwn = file.isThisDevice && state != .foreign
            holdsThisVault = holdsThisVault || isOwn || member.header?.vaultID == history.vaultID
            files.append(file)
        }
        if let device, try folder.hasLink(inPlaceOf: device) { isNameUnusable = true }

        // A successor is remembered though its file goes, unless someone who held it has come back to this key.
        formerSuccessors.formUnion(incoming.retiredKeys.map(\.hexID))
        let seen = files.filter { $0.state == .newer }.compactMap { $0.vaultCopy.header?.keyID }
        successors = awaited.subtracting(formerSuccessors).union(seen.map(RadixCodec.hex.encode))
        describeDevices(known: records)
    }

    /// Gives a transaction what was found. The vault may have changed since the survey.
    func merge(into catchUp: inout CopyMerger, isSetUp: Bool = false) {
        guard holdsThisVault || isSetUp else { return }
        let awaited = Set(catchUp.records.successors(of: key)).subtracting(formerSuccessors).union(successors)
        catchUp.records.setSuccessors(awaited, of: key)
        let origin = Trust.Origin.syncFolder(isPaused: !awaited.isEmpty)
        if takesCounters {
            for copy in underRetiredKeys { catchUp.merge(copy, trusting: Trust(from: origin, key: .retired)) }
        }
        guard awaited.isEmpty else {
            if takesCounters { catchUp.merge(incoming, trusting: Trust(from: origin, key: .current)) }
            return
        }

        // Something else has written under this device's name: a clone, or this disk before a restore.
        let isNameTaken = isNameUnusable || !catchUp.records.contains(underOwnName)
        if catchUp.records.thisDevice == nil || isNameTaken && catchUp.records.thisDevice == device {
            catchUp.records.thisDevice = .random()
        }
        // Its own news is left out, or each publication would cost a write of the vault.
        let own = catchUp.records.thisDevice
        let news = incoming.filterRecords { kind, id, _ in kind != .device || id != own }
        catchUp.merge(news, trusting: Trust(from: origin, key: .current))
        for (header, path) in merged { catchUp.records.recordMerge(header, from: path) }
    }

    private mutating func read(_ file: inout File, into records: Records, history: KeyHistory, depth: Depth)
        throws
    {
        let member = file.vaultCopy
        guard let header = member.header, let fileKey = history.key(for: header) else {
            if file.isThisDevice { isNameUnusable = member.header != nil || member.isOfNewerFormat }
            return
        }
        if file.isThisDevice, file.state == .newer { isNameUnusable = true }
        let isRetired = fileKey != history.current
        let isNews = isRetired ? depth == .counters : !records.hasMerged(header, from: member.path)
        guard isNews || file.isThisDevice || depth == .everything else { return }

        let copy: OpenedCopy
        switch try member.open(with: fileKey) {
        case .success(let opened): copy = opened
        case .failure(let error):
            file.state = .unreadable(VaultFileProblem(error))
            return
        }
        let theirs = copy.records.shared
        if depth == .everything { file.hasUnmergedChanges = records.lacksSomething(of: theirs) }
        guard !isRetired else {
            if takesCounters { underRetiredKeys.append(theirs) }
            if file.isThisDevice {
                underOwnName = theirs.userRecords.withoutTombstones.filter { !$0.holdsKeys }
            }
            return
        }
        incoming.merge(theirs)
        file.serial = member.device.map(theirs.serial)
        if depth == .everything, theirs.contains(records.userRecords) { hasAllChanges = true }
        if file.isThisDevice {
            published = theirs
            underOwnName = theirs.userRecords
        } else if file.state != .savedCopy {
            // Noting a linked vault would change this one, and two such computers would answer each other for ever.
            merged.append((copy.header, member.path))
        }
    }

    private mutating func describeDevices(known records: Records) {
        var known = records.filter { $0 == .device }
        known.merge(incoming.filter { $0 == .device })
        for (index, file) in files.enumerated() {
            guard let device = file.vaultCopy.device else { continue }
            files[index].deviceName = known.name(of: device)
            files[index].lastSeen = known.lastSeen(device)
            if let serial = file.serial, serial < known.serial(of: device) {
                files[index].state = .rolledBack
            }
        }
    }

    /// As far as the header and the name tell.
    private static func state(of member: VaultCopy, history: KeyHistory, isPaused: Bool) -> State {
        let header: Header
        do {
            header = try member.headerResult.get()
        } catch {
            return .unreadable(VaultFileProblem(error))
        }
        switch history.relation(of: header) {
        case .current:
            guard member.device == nil else { return .current }
            return RecordID(String(member.path.name.prefix(32))) == nil ? .savedCopy : .conflictCopy
        case .retired:
            // Two devices that each joined the other have retired each other's keys. The greater id then wins,
            // unless this device is paused, and so cannot tell the other.
            let gives = isPaused || history.current.id.lexicographicallyPrecedes(header.keyID)
            return gives && header.retires(history.current) ? .newer : .retired
        case .newer: return .newer
        case .forked: return .forked
        case .foreign: return .foreign
        }
    }
}
