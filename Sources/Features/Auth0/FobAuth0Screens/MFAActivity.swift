import FobAuth0
import Observation

/// The one call that a screen has under way, and how the last one ended.
@MainActor @Observable public final class MFAActivity {
    public private(set) var error: Auth0Error?
    /// While a rate limit is waited out, the seconds until the call is made again.
    public private(set) var secondsToWait = 0
    private(set) var task: Task<Bool, Never>?
    @ObservationIgnored private var last: (@MainActor () async throws -> Void)?

    public var isBusy: Bool { task != nil }

    /// Runs what failed once more.
    public func retry() async { if let last { await run(last) } }

    /// Gives up on the call.
    public func cancel() {
        task.take()?.cancel()
        (error, secondsToWait, last) = (nil, 0, nil)
    }

    /// Does nothing if it is busy.
    @discardableResult func run(_ work: @escaping @MainActor () async throws -> Void) async -> Bool {
        guard task == nil else { return false }
        (error, last) = (nil, work)
        let task = Task {
            var trouble: Auth0Error?
            do { try await work() } catch { trouble = Auth0Error(error) }
            guard !Task.isCancelled else { return false }
            (error, self.task) = (trouble?.kind == .cancelled ? nil : trouble, nil)
            if error == nil { last = nil }
            return trouble == nil
        }
        self.task = task
        return await task.value
    }

    /// One call, with any rate limit counted down.
    func call<Value>(_ call: @MainActor () async throws -> Value) async throws -> Value {
        let value = try await retryingRateLimit(countdown: { secondsToWait = $0 }) { try await call() }
        try Task.checkCancellation()
        return value
    }

    nonisolated func count(_ seconds: Int) { Task { @MainActor in secondsToWait = isBusy ? seconds : 0 } }
}
