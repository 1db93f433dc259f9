import CLinux
import Glibc

/// Becomes readable when a file is written, moved or removed in one of some folders.
package struct FolderWatch: Sendable {
    package let events: Descriptor

    package init() throws {
        let number = inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK))
        guard number >= 0 else { throw SystemError("watch a folder") }
        events = Descriptor(owning: number, name: "a watch")
    }

    /// Adding a folder again is harmless, and picks up a new one of that name.
    @discardableResult
    package func add(_ folder: Path) -> Bool {
        inotify_add_watch(
            events.number, folder.description,
            UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_MOVE_SELF)) >= 0
    }

    package func clear() { while (try? events.readSome(upTo: 1024))?.isEmpty == false {} }
}

extension [Descriptor] {
    /// Waits until some of these are readable or closed, for ever if `seconds` is `nil`, and returns those.
    package func wait(seconds: Double?) -> [Descriptor] {
        var requests = map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
        let milliseconds =
            seconds.map { Int32((Swift.min(Swift.max(0, $0), 2_000_000) * 1000).rounded(.up)) } ?? -1
        _ = retrying { poll(&requests, nfds_t(count), milliseconds) }
        return zip(self, requests).filter { $1.revents != 0 }.map(\.0)
    }
}
