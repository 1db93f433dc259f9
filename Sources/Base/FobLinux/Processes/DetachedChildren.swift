import Glibc
import Synchronization

/// The children that nobody waits for, which would pile up as zombies in a long-lived process.
///
/// Only these are collected. Any other child may belong to a program that uses Fob's libraries.
enum DetachedChildren {
    private static let running = Mutex<[pid_t]>([])

    /// Notes a child, and collects those that have ended.
    static func add(_ child: pid_t) {
        running.withLock { running in
            running = (running + [child]).filter { waitpid($0, nil, WNOHANG) == 0 }
        }
    }
}
