import FobLinux

/// Runs work that may block, on a thread that is neither the main one nor one of Swift's few.
package func runBlocking<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
    -> Value
{
    try await withCheckedThrowingContinuation { continuation in
        runOnNewThread { continuation.resume(with: Result(catching: work)) }
    }
}
