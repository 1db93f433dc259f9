import CFobLinux
import Glibc

extension [FileDescriptor] {
    /// Waits until any of these is ready or closed, and returns the ones that are. With `nil`, there is no timeout.
    package func wait(for event: Int32 = POLLIN, seconds: Double?) -> [FileDescriptor] {
        var requests = map { pollfd(fd: $0.number, events: Int16(event), revents: 0) }
        // The upper bound keeps the milliseconds within `Int32`.
        let milliseconds =
            seconds.map { Int32((Swift.min(Swift.max(0, $0), 2_000_000) * 1000).rounded(.up)) } ?? -1
        _ = retryingIfInterrupted { poll(&requests, nfds_t(count), milliseconds) }
        return zip(self, requests).filter { $1.revents != 0 }.map(\.0)
    }
}

extension FileDescriptor {
    /// Blocks these signals in this thread, and returns a descriptor that they can be read from instead.
    package static func catching(signals numbers: [Int32]) throws -> FileDescriptor {
        var mask = signalSet(numbers)
        let number = signalfd(-1, &mask, Int32(SFD_CLOEXEC))
        guard number >= 0 else { throw SystemError(summary: "Cannot watch for signals") }
        pthread_sigmask(SIG_BLOCK, &mask, nil)
        return FileDescriptor(owning: number, name: "signals")
    }
}

package func signalSet(_ numbers: [Int32]) -> sigset_t {
    var set = sigset_t()
    sigemptyset(&set)
    for number in numbers { sigaddset(&set, number) }
    return set
}
