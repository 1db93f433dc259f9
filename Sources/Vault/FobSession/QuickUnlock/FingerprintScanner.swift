import FobLinux
import FobOTP
import Glibc
import Synchronization

/// Has the agent read a fingerprint for one session. Unlike the session, it can be used on any thread.
package struct FingerprintScanner: Sendable {
    let socket: Path
    let request: AgentMessage
    let verification: AgentVerification

    /// Blocks until one finger has been read. After a match the session's user is verified, and a locked vault is
    /// open again. After ``VerificationResult/wrongFinger(triesLeft:)`` with tries left, call this again.
    ///
    /// - Parameter onReady: Called once the reader is waiting for a finger.
    /// - Throws: `CancellationError`, and nothing else.
    package func scan(until cancellation: Cancellation, onReady: () -> Void = {}) throws -> VerificationResult
    {
        try cancellation.throwIfCancelled()
        guard let connection = try? FileDescriptor.connected(to: socket), connection.send(request.encoded)
        else { return .needsPassphrase }
        let reply = cancellation.during {
            Self.readReply(from: connection, onReady: onReady)
        } interrupt: {
            // This ends the wait below, and tells the agent to release the reader.
            shutdown(connection.number, Int32(SHUT_RDWR))
        }
        try cancellation.throwIfCancelled()
        switch AgentVerdict(reply) {
        case .match:
            verification.succeed()
            return .verified
        case .miss(let triesLeft): return .wrongFinger(triesLeft: triesLeft)
        case .readerFailed(let problem): return .readerFailed(problem)
        case .refused: return .needsPassphrase
        }
    }

    private static func readReply(from connection: FileDescriptor, onReady: () -> Void) -> AgentMessage? {
        func read() -> Secret {
            _ = [connection].wait(seconds: nil)
            return (try? connection.readSome(upTo: AgentMessage.sizeLimit)) ?? Secret([])
        }
        let first = read()
        guard first[0..<1] == AgentVerdict.readerIsReady else { return AgentMessage(decoding: first) }
        onReady()
        return AgentMessage(decoding: first.count > 1 ? first[1..<first.count] : read())
    }
}

/// Whether the agent has accepted a PIN or a fingerprint from one session.
final class AgentVerification: Sendable {
    private let state = Mutex(false)

    var hasSucceeded: Bool { state.withLock { $0 } }

    func succeed() { state.withLock { $0 = true } }
}
