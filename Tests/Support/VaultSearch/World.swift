import FobAccounts
import FobMaintenance
import FobOTP
import FobSession
import FobTestSupport
import FobText
import FobVault

/// Computers that share a vault, and all that their user has done and been shown.
struct World {
    struct Key {
        let name: String
        let dataKey: DataKey
        let passphrase: String

        var hex: String { RadixCodec.hex.encode(dataKey.id) }
    }

    static let hotpAccount = "Token"

    let bench: Workbench
    private let seed: Int
    private(set) var history: [Event] = []
    var computers: [Computer] = []

    /// Every key that a vault has had, by its id.
    private(set) var keys: [[UInt8]: Key] = [:]
    /// Each recovery code that the user has been shown, oldest first.
    private(set) var codes: [(name: String, code: RecoveryCode)] = []
    private(set) var replacedCodes: Set<String> = []
    private(set) var added: Set<String> = ["Bank", hotpAccount]
    private(set) var purged: Set<String> = []
    private(set) var broughtBack: Set<String> = []
    /// The rules that the last event broke.
    var violations: [Violation] = []
    private var nameCounts: [String: Int] = [:]
    private var contentsByFile: [[UInt8]: Contents] = [:]

    /// Makes synced computers with two accounts. Their clocks are years apart.
    init(computerCount: Int, seed: Int, on bench: Workbench) throws {
        self.bench = bench
        self.seed = seed
        Randomness.seed(with: "\(seed)")
        var random = SeededRandom(seed)
        computers = (0..<computerCount).map {
            Computer(
                name: Computer.name($0), time: Double(random.number(0...4_000_000_000)), passphrase: "first")
        }
        let code = try command(on: 0) { session in
            let (vault, code) = try session.create()
            _ = try vault.update { try $0.add([.totp("Bank"), .hotp(Self.hotpAccount)], at: 1) }
            try session.setUpSync(in: bench.syncFolder)
            return code
        }.get()
        codes = [("first", code)]
        for index in computers.indices.dropFirst() {
            try run(.receive(from: 0), on: index)
            _ = try command(on: index) { try $0.joinSync(in: bench.syncFolder, passphrase: nil) }.get()
        }
        try converge()
        contentsByFile = [:]
        for index in computers.indices {
            computers[index].earlierVaults = [computers[index].vault]
            try recordState(from: index)
        }
    }

    /// Runs the event, and checks the rules.
    mutating func apply(_ event: Event) throws {
        history.append(event)
        // Other computers' events do not count, so that leaving one out changes as little as it can.
        Randomness.seed(with: "\(seed) \(history.filter { $0.computer == event.computer })")
        violations = []
        let before = computers[event.computer]
        computers[event.computer].messages = []
        computers[event.computer].typed = []
        try run(event.action, on: event.computer)
        guard computers[event.computer].vault != before.vault else { return }
        try checkComputer(event.computer, having: before)
        switch event.action {
        case .putBack: return
        // The user asked for the old code to stop working, and need not be told.
        case .newRecoveryCode: break
        default: checkThatUserWasTold(on: event.computer)
        }
        try recordState(from: event.computer)
    }

    /// Delivers every file, and visits the computers in turn until nothing changes.
    ///
    /// - Returns: Whether the changes stopped.
    @discardableResult
    mutating func converge() throws -> Bool {
        var settled = computers.map { _ in Disk() }
        for _ in 0..<4 + computers.count {
            var isQuiet = true
            for index in computers.indices {
                for sender in computers.indices where sender != index {
                    try run(.receive(from: sender), on: index)
                }
                guard computers[index].disk != settled[index] else { continue }
                isQuiet = false
                if try !join(on: index) { settled[index] = computers[index].disk }
            }
            if isQuiet { return true }
        }
        return false
    }

    /// Describes each computer's key, and the state that it sees for each file in its folder.
    mutating func stateDescriptions() throws -> [String] {
        try computers.map { computer in
            var copy = computer
            let folderStatus = try bench.command(on: &copy) { [bench] in
                try $0.unlock().status(of: SyncFolder(bench.syncFolder))
            }
            let files = (try? folderStatus.get().files)?.map {
                "\($0.vaultCopy.header.flatMap { keys[$0.keyID] }?.name ?? "?") \($0.state)"
            }
            let vault = contents(of: computer.vault)
            return "\(computer.name) has \(vault?.key ?? "?") after \(vault?.retiredKeys.sorted() ?? []), "
                + "paused: \((try? folderStatus.get().isPaused) ?? false), sees \(files ?? [])"
        }
    }

    mutating func contents(of file: [UInt8]) -> Contents? {
        if contentsByFile[file] == nil { contentsByFile[file] = Contents(of: file, in: self) }
        return contentsByFile[file]
    }

    private mutating func run(_ action: Event.Action, on index: Int) throws {
        switch action {
        case .add:
            let name = newName("Site", on: index)
            let result = try command(on: index) {
                try $0.unlock().update { try $0.add([.totp(name)], at: 1) }
            }
            guard case .success = result else { return }
            added.insert(name)
            computers[index].accounts.insert(name)
        case .hotp: try spendCode(on: index)
        case .purge(let name): try purge(name, on: index)
        case .restorePurged: try restorePurged(on: index)
        case .passwd:
            try setPassphrase(on: index) { try $0.authenticate().vault.changingPassphrase(to: $1) }
        case .recover(let name):
            guard let code = codes.first(where: { $0.name == name })?.code else { return }
            try setPassphrase(on: index) { [bench] session, passphrase in
                try session.recover(from: bench.syncFolder, code: { code }, newPassphrase: { passphrase })
            }
        case .newRecoveryCode: try replaceRecoveryCode(on: index)
        case .join: try join(on: index)
        case .stopSync: _ = try command(on: index) { try $0.stopSync() }
        case .receive(let sender, let age, let isTruncated):
            guard let file = computers[sender].published.dropLast(age).last else { return }
            computers[index].disk[file.path] = isTruncated ? file.bytes.dropLast(100) : file.bytes
        case .putBack(let version):
            guard computers[index].earlierVaults.indices.contains(version) else { return }
            computers[index].disk[Computer.vaultPath] = computers[index].earlierVaults[version]
        }
    }

    private mutating func spendCode(on index: Int) throws {
        let before = computers[index]
        let result = try command(on: index) { session in
            let vault = try session.unlock()
            return try vault.takeCode(of: vault.records().account(Self.hotpAccount), at: 1).text
        }
        guard case .success(let code) = result else { return }
        let generator = try AccountDetails.hotp(Self.hotpAccount).generator
        guard let counter = try (0..<10_000).first(where: { try generator.code(forStep: $0) == code }) else {
            throw Failure("\(code) is not a code of the account.")
        }
        checkSpending(counter, on: index, having: before)
    }

    private mutating func purge(_ name: String, on index: Int) throws {
        let result = try command(on: index) { session in
            try session.unlock().update { try $0.trash($0.account(name), at: 1) }
            return try session.unlock().update { try $0.purge([$0.account(name)]) }
        }
        guard case .success = result else { return }
        purged.insert(name)
        computers[index].purged.insert(name)
        computers[index].accounts.remove(name)
        if name == Self.hotpAccount { computers[index].counter = 0 }
    }

    private mutating func restorePurged(on index: Int) throws {
        _ = try command(on: index) { try $0.unlock() }
        let before = contents(of: computers[index].vault)?.accounts ?? []
        _ = try command(on: index) { try $0.restorePurged() }
        broughtBack.formUnion(contents(of: computers[index].vault)?.accounts.subtracting(before) ?? [])
    }

    private mutating func setPassphrase(on index: Int, by change: (Session, Passphrase) throws -> Vault)
        throws
    {
        let new = newName("passphrase", on: index)
        let result = try command(on: index, typing: [new]) {
            $0.adopt(try change($0, Passphrase(new)))
        }
        if case .success = result { computers[index].passphrase = new }
    }

    private mutating func replaceRecoveryCode(on index: Int) throws {
        let code = RecoveryCode()
        let result = try command(on: index) { session in
            let (vault, passphrase) = try session.authenticateForNewKey()
            let header = try vault.store.read(.header).header
            session.adopt(try vault.replacingRecoveryCode(with: code, passphrase: passphrase))
            return header
        }
        guard case .success(let header) = result else { return }
        replacedCodes.formUnion(codes.filter { header.dataKey(recoveryCode: $0.code) != nil }.map(\.name))
        codes.append((newName("code", on: index), code))
    }

    /// Returns whether a passphrase was asked for.
    @discardableResult
    private mutating func join(on index: Int) throws -> Bool {
        if !computers[index].isSyncing {
            _ = try command(on: index) { [bench] in try $0.setUpSync(in: bench.syncFolder) }
        }
        let asked = try command(on: index) { [bench] session in
            try session.unlock().status(of: SyncFolder(bench.syncFolder)).files
                .filter { $0.state == .newer || $0.state == .forked }.compactMap(\.vaultCopy.header?.keyID)
        }
        let wanted = ((try? asked.get()) ?? []).compactMap { keys[$0] }
        // The user tries the latest passphrase first.
        let files = computers[index].files(in: "sync").compactMap { contents(of: $0.bytes) }
        let latestFirst = files.sorted {
            $0.retiredKeys.subtracting([$0.key]).count > $1.retiredKeys.subtracting([$1.key]).count
        }
        let passphrases = latestFirst.compactMap { file in wanted.first { $0.name == file.key }?.passphrase }
        let before = try key(of: index)?.name
        for passphrase in passphrases where try key(of: index)?.name == before {
            _ = try command(on: index, typing: [passphrase]) { [bench] in
                try $0.joinSync(in: bench.syncFolder, passphrase: Passphrase(passphrase))
            }
        }
        if let key = try key(of: index) { computers[index].passphrase = key.passphrase }
        return !wanted.isEmpty
    }

    private func key(of index: Int) throws -> Key? {
        try keys[VaultFile(bytes: computers[index].vault).header.keyID]
    }

    /// Runs a command, and records the keys, recovery codes and files that it makes.
    private mutating func command<Value>(
        on index: Int, typing typed: [String] = [], _ body: (Session) throws -> Value
    ) throws -> Result<Value, any Error> {
        let before = computers[index]
        var issuedCode: RecoveryCode?
        let result = try bench.command(on: &computers[index]) { session in
            defer { issuedCode = session.issueRecoveryCodeIfNeeded() }
            return try body(session)
        }
        computers[index].typed += typed
        if let issuedCode { codes.append((newName("code", on: index), issuedCode)) }
        computers[index].published += computers[index].files(in: "sync").filter {
            before.disk[$0.path] != $0.bytes
        }

        let header = try VaultFile(bytes: computers[index].vault).header
        if let earlier = try? VaultFile(bytes: before.vault), earlier.header.keyID != header.keyID,
            !before.earlierVaults.contains(before.vault)
        {
            computers[index].earlierVaults.append(before.vault)
        }
        for passphrase in typed + [before.passphrase] where keys[header.keyID] == nil {
            keys[header.keyID] = try header.dataKey(passphrase: Passphrase(passphrase)).map {
                Key(name: newName("key", on: index), dataKey: $0, passphrase: passphrase)
            }
        }
        return result
    }

    /// Records what a computer's vault now has.
    private mutating func recordState(from index: Int) throws {
        guard let vault = contents(of: computers[index].vault) else {
            throw Failure("The vault is unreadable.")
        }
        computers[index].accounts.formUnion(vault.accounts.subtracting(computers[index].purged))
        computers[index].counter = max(computers[index].counter, vault.counter ?? 0)
        computers[index].keys.insert(vault.key)
        computers[index].lastVault = vault
        computers[index].revokedCodes.formUnion(computers[index].workingCodes.subtracting(vault.codes))
        computers[index].workingCodes = vault.codes
    }

    /// Makes a name such as `key B2`, which does not depend on what other computers have done.
    private mutating func newName(_ kind: String, on index: Int) -> String {
        let stem = "\(kind) \(Computer.name(index))"
        nameCounts[stem, default: 0] += 1
        return "\(stem)\(nameCounts[stem, default: 0])"
    }
}
