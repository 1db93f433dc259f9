/// Runs `action`, and waits out a rate limit twice at most.
///
/// - Parameter countdown: Told the seconds that are left, down to 0.
package func retryingRateLimit<Value>(
    isolation: isolated (any Actor)? = #isolation, countdown: (Int) -> Void,
    _ action: () async throws -> Value
) async throws -> Value {
    for _ in 1...2 {
        do { return try await action() } catch let error as Auth0Error
            where (1...120).contains(error.retryAfter ?? 0)
        {
            defer { countdown(0) }
            for left in (1...(error.retryAfter ?? 1)).reversed() {
                countdown(left)
                try await Task.sleep(for: .seconds(1))
            }
        }
    }
    return try await action()
}
