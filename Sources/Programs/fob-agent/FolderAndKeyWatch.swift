import FobLinux

/// What a watcher's thread sleeps on: changes in some folders, and changes of the agent's key.
struct FolderAndKeyWatch: Sendable {
    let folders: FolderWatch
    let keyChanges: WakeupPipe

    init() throws {
        folders = try FolderWatch()
        keyChanges = try WakeupPipe()
    }

    /// Waits for a change, or for `other` to become readable. Returns whether the key has changed.
    func wait(seconds: Double?, orFor other: FileDescriptor? = nil) -> Bool {
        let ready = [folders.events, keyChanges.readEnd, other].compactMap(\.self).wait(seconds: seconds)
        // A short pause lets a burst of events cause only one round of work.
        if !ready.isEmpty { WallClock.sleep(seconds: 0.1) }
        folders.drain()
        return keyChanges.drain()
    }
}
