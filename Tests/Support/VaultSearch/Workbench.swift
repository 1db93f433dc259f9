import FobLinux
import FobSession
import FobTestSupport
import FobText
import FobVault
import Synchronization

/// The files of a computer's home and of its copy of the sync folder, by path.
typealias Disk = [String: [UInt8]]

/// The folder in which the real code runs. It holds one computer's disk at a time.
final class Workbench {
    let root: Path
    private var loaded = Disk()

    var syncFolder: Path { root / "sync" }

    init(in root: Path) throws {
        self.root = root
        for folder in ["home/backups", "sync"] { try (root / folder).makeFolder() }
    }

    func load(_ disk: Disk) throws {
        for name in loaded.keys where disk[name] == nil { try (root / name).remove() }
        for (name, bytes) in disk where loaded[name] != bytes { try (root / name).overwrite(bytes) }
        loaded = disk
    }

    /// Runs `body` on a computer's disk as one command does. What Fob says is added to the computer's
    /// messages.
    func command<Value>(on computer: inout Computer, _ body: (Session) throws -> Value) throws -> Result<
        Value, any Error
    > {
        computer.disk["passphrase"] = Array(computer.passphrase.utf8)
        try load(computer.disk)
        let messages = Messages()
        var store = VaultStore(
            folder: root / "home", clock: WallClock { [time = computer.time] in time }, cost: .least
        ) { message in messages.all.withLock { $0.append(message) } }
        // No seed fixes inodes and change times. Without them a sync mark matches more often, which is the harder case.
        store.fileVersion = { "\($0.size)" }
        let session = Session(store: store, passphraseFile: root / "passphrase", prompter: nil)
        let result = Result { try body(session) }
        session.finish()
        computer.messages += messages.all.withLock { $0 }
        if case .failure(let error) = result { computer.messages.append("Failed: \(error)") }

        loaded = try Disk(
            uniqueKeysWithValues: root.files().map {
                try (String($0.description.dropFirst(root.description.count + 1)), $0.bytes())
            })
        computer.disk = loaded
        return result
    }
}

private final class Messages: Sendable {
    let all = Mutex<[Message]>([])
}
