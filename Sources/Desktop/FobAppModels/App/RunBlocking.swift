import FobLinux

/// Runs blocking work on a new thread, so that it holds up neither the main thread nor Swift's small thread pool.
package func runBlocking<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
    -> Value
{
    try await withCheckedThrowingContinuation { continuation in
        runOnNewThread { continuation.resume(with: Result(catching: work)) }
    }
}
