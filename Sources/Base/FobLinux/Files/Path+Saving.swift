import CFobLinux
import Glibc

extension Path {
    /// Writes where the user asked. The bytes may be plain secrets, so an interruption leaves them in no other file.
    package func save(_ bytes: [UInt8]) throws {
        if status?.isFile == false {
            return try FileDescriptor(path: description, flags: O_WRONLY).write(bytes)
        }
        // Release 0.1.0 left a hidden draft when it was interrupted.
        removeTemporaryFiles()
        try? visibleDraft.remove()
        if try !saveThroughUnnamedFile(bytes) { try saveThroughVisibleDraft(bytes) }
    }

    private var visibleDraft: Path {
        resolved.parent / "\(String(resolved.name.unicodeScalars.prefix(40))).fob-unfinished"
    }

    /// Returns false if the file system has no unnamed files, as on most USB sticks.
    private func saveThroughUnnamedFile(_ bytes: [UInt8]) throws -> Bool {
        let target = resolved
        let number = fob_unnamed_file(target.parent.description)
        guard number >= 0 else { return false }
        let file = FileDescriptor(owning: number, name: description)
        try file.writePrivately(bytes)
        func link() -> Bool {
            linkat(AT_FDCWD, "/proc/self/fd/\(file.number)", AT_FDCWD, target.description, AT_SYMLINK_FOLLOW)
                == 0
        }
        if !link() {
            guard errno == EEXIST else { return false }
            // A link cannot replace a file, and a second name for the new one could outlast a kill.
            try target.remove()
            guard link() else { throw SystemError("write \(self)") }
        }
        _ = target.parent.syncFolder()
        return true
    }

    /// Signals wait until the draft is gone. Only SIGKILL or a power cut can leave it, in plain sight.
    private func saveThroughVisibleDraft(_ bytes: [UInt8]) throws {
        let interruptions = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
        var blocked = sigset_t()
        var before = sigset_t()
        sigemptyset(&blocked)
        for number in interruptions { sigaddset(&blocked, number) }
        pthread_sigmask(SIG_BLOCK, &blocked, &before)
        defer { pthread_sigmask(SIG_SETMASK, &before, nil) }

        _ = try replace(with: bytes, through: visibleDraft) { _ in
            var pending = sigset_t()
            sigpending(&pending)
            if interruptions.contains(where: { sigismember(&pending, $0) == 1 }) {
                throw SystemError("", code: EINTR)
            }
        }
    }
}
