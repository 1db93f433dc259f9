import CFobLinux
import FobText
import Glibc

extension Path {
    /// Makes this folder and any missing above it, for their owner alone.
    package func makeFolder() throws {
        guard isAbsent else { return }
        if parent != self { try parent.makeFolder() }
        guard mkdir(description, 0o700) == 0 || errno == EEXIST else { throw SystemError("create \(self)") }
        _ = parent.syncFolder()
    }

    /// Makes this folder if need be, and sees that it is this user's alone.
    package func makePrivateFolder() throws {
        try makeFolder()
        guard status?.isOwnedByUser == true, chmod(description, 0o700) == 0 else {
            throw SystemError("make \(self) private", code: EPERM)
        }
    }

    /// A new private folder under `TMPDIR`.
    package static func makeTemporaryFolder(prefix: String) throws -> Path {
        let base = Path(Environment.current["TMPDIR"] ?? "/tmp")
        var template = (base / "\(prefix)XXXXXX").description.utf8CString
        return try template.withUnsafeMutableBufferPointer { buffer in
            guard let start = buffer.baseAddress, let made = mkdtemp(start) else {
                throw SystemError("create a folder in \(base)")
            }
            return Path(String(cString: made))
        }
    }

    /// Puts `bytes` here with mode 0600. Whenever this stops, the file is wholly the old or the new one, and if
    /// this throws it is the old one.
    ///
    /// - Parameter check: Sees the new file, once it is on disk and before it replaces the old one.
    /// - Returns: Whether the disk confirmed the replacement. If not, a power cut could bring the old file back.
    @discardableResult
    package func replace(with bytes: [UInt8], check: (Path) throws -> Void = { _ in }) throws -> Bool {
        let draft = resolved.parent / "\(resolved.ownDraftPrefix)\(UInt64.random(in: .min ... .max))"
        return try replace(with: bytes, through: draft, check: check)
    }

    func replace(with bytes: [UInt8], through draft: Path, check: (Path) throws -> Void) throws -> Bool {
        guard status?.isFile != false else {
            throw Failure("\(self) is not an ordinary file. Choose another place.")
        }
        let target = resolved
        do {
            try FileDescriptor(path: draft.description, flags: O_WRONLY | O_CREAT | O_EXCL).writePrivately(
                bytes)
            try check(draft)
            guard rename(draft.description, target.description) == 0 else { throw SystemError("") }
        } catch {
            unlink(draft.description)
            throw (error as? SystemError).map { SystemError("write \(self)", code: $0.code) } ?? error
        }
        return target.parent.syncFolder()
    }

    /// Removes what killed writers of this file left. Only for a caller who excludes other writers.
    package func removeTemporaryFiles() { resolved.parent.removeFiles(startingWith: resolved.ownDraftPrefix) }

    /// The same for every file in this folder.
    package func removeAllTemporaryFiles() { removeFiles(startingWith: Self.draftPrefix) }

    private func removeFiles(startingWith prefix: String) {
        for file in (try? children()) ?? [] where file.name.hasPrefix(prefix) { try? file.remove() }
    }

    package func move(to destination: Path) throws {
        guard rename(description, destination.description) == 0 else { throw SystemError("move \(self)") }
        _ = destination.parent.syncFolder()
    }

    package func remove() throws {
        guard Glibc.remove(description) == 0 || errno == ENOENT else { throw SystemError("remove \(self)") }
    }

    /// Removes this and all beneath it, following no link.
    package func removeTree() throws {
        if unlink(description) == 0 { return }
        for child in try children() { try child.removeTree() }
        try remove()
    }

    /// Runs `body` while holding the lock file here. The kernel releases it if the process dies.
    package func withLock<Result>(
        timeout: Double = 60, ifHeld failure: Failure? = nil, _ body: () throws -> Result
    ) throws -> Result {
        let file = try FileDescriptor(path: description, flags: O_RDWR | O_CREAT)
        let deadline = WallClock.uptime + timeout
        while flock(file.number, LOCK_EX | LOCK_NB) != 0 {
            guard errno == EWOULDBLOCK || errno == EINTR else { throw SystemError("lock \(self)") }
            guard WallClock.uptime < deadline else {
                throw failure
                    ?? Failure(
                        "Another program has held \(self) for too long. Resume or end it, then try again.")
            }
            WallClock.sleep(seconds: .random(in: 0.002...0.02))
        }
        defer { flock(file.number, LOCK_UN) }
        return try body()
    }

    private static let draftPrefix = ".fob-draft-"

    private var ownDraftPrefix: String { "\(Self.draftPrefix)\(String(name.unicodeScalars.prefix(40)))-" }

    /// Returns false if the disk reports an error. The change to the folder has been made all the same.
    func syncFolder() -> Bool {
        // A folder that takes files but cannot be listed, or a network one, cannot be synced.
        guard let folder = try? open() else { return true }
        return fsync(folder.number) == 0 || errno == EINVAL
    }
}

extension FileDescriptor {
    /// Fills a new file, for its owner alone, and waits until it is on disk.
    func writePrivately(_ bytes: [UInt8]) throws {
        // A umask could leave even the owner out. Some file systems have no modes, hence no check.
        fchmod(number, 0o600)
        try write(bytes)
        guard fsync(number) == 0 else { throw SystemError("write \(name)") }
    }
}
