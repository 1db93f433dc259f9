import CFobLinux
import FobOTP
import Glibc

/// Becomes readable when a file is written, moved or removed in one of some folders.
package struct FolderWatch: Sendable {
    package let events: FileDescriptor

    package init() throws {
        let number = inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK))
        guard number >= 0 else { throw SystemError("watch a folder") }
        events = FileDescriptor(owning: number, name: "a watch")
    }

    /// Adding a folder again is harmless, and picks up a new one of that name.
    @discardableResult
    package func add(_ folder: Path) -> Bool {
        inotify_add_watch(
            events.number, folder.description,
            UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_MOVE_SELF)) >= 0
    }

    package func drain() { while (try? events.readSome(upTo: 1024))?.isEmpty == false {} }
}
