import CFobLinux
import FobText
import Glibc

extension FileDescriptor {
    /// Takes this file's exclusive lock, and holds it until the file is closed.
    ///
    /// Returns false, with `errno` set, if another program holds the lock or the file cannot be locked.
    package func lockIfFree() -> Bool { flock(number, LOCK_EX | LOCK_NB) == 0 }
}

extension Path {
    /// Runs `body` while holding the lock of this file, which is created if need be.
    ///
    /// The kernel releases the lock if the process dies.
    /// - Parameter failure: What to throw if the lock is still held after `timeout` seconds.
    package func withLock<Result>(
        timeout: Double = 60, ifHeld failure: Failure? = nil, _ body: () throws -> Result
    ) throws -> Result {
        let file = try FileDescriptor(path: description, flags: O_RDWR | O_CREAT)
        let deadline = WallClock.uptime + timeout
        while !file.lockIfFree() {
            guard errno == EWOULDBLOCK || errno == EINTR else {
                throw SystemError(summary: "Cannot lock \(self)")
            }
            guard WallClock.uptime < deadline else {
                throw failure
                    ?? Failure(
                        "Another program has held \(self) for too long.", remedy: SystemRemedy.endLockHolder)
            }
            WallClock.sleep(seconds: .random(in: 0.002...0.02))
        }
        defer { flock(file.number, LOCK_UN) }
        return try body()
    }
}
