import Synchronization

/// Stores a login between runs. The text holds tokens and any DPoP key, so put it in a keyring or the like.
public protocol TokenStore: Sendable {
    /// Runs `change` while no other process or task can, and saves its result before returning.
    ///
    /// This is called on a thread of its own, so it may block. `change` may block too.
    func update(_ change: (inout String?) throws -> Void) throws
}

final class MemoryTokenStore: TokenStore {
    private let text = Mutex<String?>(nil)

    func update(_ change: (inout String?) throws -> Void) throws { try text.withLock { try change(&$0) } }
}
