import FobAuth0
import Observation

/// The one action that the screens have under way, and the error of the last one.
@MainActor @Observable public final class MFAActivity {
    /// Why the last action failed. It is `nil` after a success or a cancellation.
    public private(set) var error: Auth0Error?
    /// During a rate limit, the seconds until the request is sent again. Otherwise it is 0.
    public private(set) var secondsToWait = 0
    private(set) var task: Task<Void, Never>?
    @ObservationIgnored private var actionToRetry: (@MainActor () async throws -> Void)?

    /// Whether an action is under way. No other starts until it ends.
    public var isBusy: Bool { task != nil }

    /// Runs the action that failed once more.
    public func retry() async {
        if let actionToRetry { await run(actionToRetry) }
    }

    /// Cancels the action that is under way, and clears any error.
    public func cancel() {
        task.take()?.cancel()
        error = nil
        secondsToWait = 0
        actionToRetry = nil
    }

    /// Runs `action`, unless another is under way.
    func run(_ action: @escaping @MainActor () async throws -> Void) async {
        guard task == nil else { return }
        error = nil
        actionToRetry = action
        let task = Task {
            var actionError: Auth0Error?
            do { try await action() } catch { actionError = Auth0Error(error) }
            // `cancel()` has already reset everything, and another action may have started since.
            guard !Task.isCancelled else { return }
            self.task = nil
            error = actionError?.kind == .cancelled ? nil : actionError
            if error == nil { actionToRetry = nil }
        }
        self.task = task
        await task.value
    }

    /// Makes one request, and counts down any rate limit.
    func request<Value>(_ send: @MainActor () async throws -> Value) async throws -> Value {
        let value = try await retryingRateLimit(countdown: { showCountdown($0) }) { try await send() }
        try Task.checkCancellation()
        return value
    }

    func showCountdown(_ seconds: Int) { secondsToWait = seconds }
}
