import FobLinux
import Synchronization

/// One wait for a finger, on a thread of its own, while the user may be typing instead.
package final class FingerprintScan: Sendable {
    private let cancellation = Cancellation()
    private let state = Mutex((isReaderReady: false, result: VerificationResult?.none))

    /// - Parameter onChange: Called when the reader is ready, and with the result when the scan ends.
    package init(_ scanner: FingerprintScanner, onChange: @escaping @Sendable (VerificationResult?) -> Void) {
        runOnNewThread { [self] in
            let result = try? scanner.scan(until: cancellation) {
                state.withLock { $0.isReaderReady = true }
                onChange(nil)
            }
            state.withLock { $0.result = result }
            onChange(result)
        }
    }

    package var isReaderReady: Bool { state.withLock { $0.isReaderReady } }

    package var result: VerificationResult? { state.withLock { $0.result } }

    package func cancel() { cancellation.cancel() }
}
