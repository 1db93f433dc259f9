/// Runs `action`. After a rate limit it waits and runs it again, at most twice.
///
/// - Parameter countdown: Called each second with the seconds that are left, and with 0 when the wait ends.
package func retryingRateLimit<Value>(
    isolation: isolated (any Actor)? = #isolation, countdown: (Int) -> Void,
    _ action: () async throws -> Value
) async throws -> Value {
    // A longer wait is reported as an error, because nobody would sit through it.
    let acceptableWaits = 1...120
    for _ in 1...2 {
        do {
            return try await action()
        } catch let error as Auth0Error {
            guard let seconds = error.retryAfter, acceptableWaits.contains(seconds) else { throw error }
            defer { countdown(0) }
            for secondsLeft in (1...seconds).reversed() {
                countdown(secondsLeft)
                try await Task.sleep(for: .seconds(1))
            }
        }
    }
    return try await action()
}
