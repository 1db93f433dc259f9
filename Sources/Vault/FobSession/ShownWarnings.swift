import Synchronization

/// The warnings that one command has shown. A command can run into the same error several times, and should
/// mention it once.
final class ShownWarnings: Sendable {
    private let texts = Mutex(Set<String>())

    /// Records a warning, and returns whether it is new.
    func insert(_ text: String) -> Bool { texts.withLock { $0.insert(text).inserted } }

    func forget() { texts.withLock { $0 = [] } }
}
