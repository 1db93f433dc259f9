import FobLinux
import FobSession
import FobTestSupport
import FobVault

/// A device with a home, a clock, and its own copy of the sync folder.
struct Computer {
    let root: Path
    let store: VaultStore
    var passphrase: String

    var folder: Path { root / "sync" }

    init(_ root: Path, passphrase: String = "first", time: Double = 1_700_000_000) throws {
        self.root = root
        self.passphrase = passphrase
        store = VaultStore(
            folder: root / "home", clock: WallClock { time }, cost: .least
        ) { _ in }
        try folder.makeFolder()
    }

    /// Runs `body` in a new session, as one command does.
    @discardableResult
    func command<Result>(_ body: (Session) throws -> Result) throws -> Result {
        try (root / "passphrase").overwrite(Array(passphrase.utf8))
        let session = Session(store: store, passphraseFile: root / "passphrase", prompter: nil)
        defer { session.finish() }
        return try body(session)
    }

    func edit(_ change: (inout Records) throws -> Void) throws {
        try command { try $0.unlock().update(change) }
    }

    func add(_ issuer: String) throws { try edit { _ = try $0.add([.totp(issuer)], at: 1) } }

    func records() throws -> Records { try command { try $0.unlock().records() } }

    func issuers() throws -> [String] { try records().accounts.active.map(\.issuer).sorted() }

    func folderStatus() throws -> SyncFolderStatus {
        try command { try $0.unlock().status(of: SyncFolder(folder)) }
    }

    /// The states of the sync files that are not current.
    func abnormalFileStates() throws -> [String] {
        try folderStatus().files.filter { $0.state != .current }.map(\.state.code).sorted()
    }

    func ownFile() throws -> Path? { try folderStatus().files.first(where: \.isThisDevice)?.vaultCopy.path }

    mutating func changePassphrase(to new: String) throws {
        try command { $0.adopt(try $0.authenticate().vault.changingPassphrase(to: Passphrase(new))) }
        passphrase = new
    }

    /// Copies this device's file to the others, as a sync program does.
    func send(to others: Computer...) throws {
        guard let file = try ownFile() else { return }
        for other in others { try (other.folder / file.name).overwrite(file.bytes()) }
    }

    /// Makes another computer with a copy of this one's disk.
    func clone(at root: Path) throws -> Computer {
        try root.removeTree()
        try output(of: "cp", "-a", "\(self.root)", "\(root)")
        let clone = try Computer(root, passphrase: passphrase)
        try DeviceState.update(in: clone.store.folder) { $0.syncFolder = clone.folder }
        return clone
    }
}
