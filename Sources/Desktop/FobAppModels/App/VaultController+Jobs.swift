import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault

extension VaultController {
    /// Runs `work`, and shows any failure under `title`.
    @discardableResult
    package func reportingErrors<Value>(_ title: String, _ work: () async throws -> Value) async -> Value? {
        do {
            return try await work()
        } catch {
            if !(error is CancellationError) { dialogs.showNotice(title, Failure(error).fullMessage.appText) }
            return nil
        }
    }

    /// Like ``perform(_:)``, but shows any failure under `title` and then returns `nil`.
    @discardableResult
    package func attempt<Value: Sendable>(
        _ title: String, _ work: @escaping @Sendable (Session) throws -> Value
    ) async -> Value? {
        await reportingErrors(title) { try await perform(work) }
    }

    /// Reads the unencrypted parts of the vault. This does not count as a job, so ``isBusy`` stays false.
    package func readStore<Value: Sendable>(_ read: @escaping @Sendable (VaultStore) throws -> Value) async
        -> Value?
    {
        try? await run(with: nil) { try read($0.store) }.value
    }

    /// Changes the records in one write, and shows any failure under `title`.
    @discardableResult
    package func updateRecords<Value: Sendable>(
        _ title: String, _ change: @escaping @Sendable (inout Records) throws -> Value
    ) async -> Value? {
        await attempt(title) { try $0.unlock().update(change) }
    }

    /// Stores a value in this computer's unencrypted state. Errors are ignored, because no such value is essential.
    package func remember(_ value: String, as name: String) async {
        try? await perform { session in
            try DeviceState.update(in: session.store.folder) { $0[text: name] = value }
        }
    }

    /// Runs `work` in a new session on a thread of its own, and also returns the key that the session ended with.
    func run<Value: Sendable>(with key: DataKey?, _ work: @escaping @Sendable (Session) throws -> Value)
        async throws -> (
            value: Value, key: DataKey?
        )
    {
        let makeSession = makeSession
        let dialogs = dialogs
        let toasts = toasts
        let prompter = DialogPrompter(canConverse: true, wording: { $0.appText }) { request, dismissal in
            dismissal.wait { await dialogs.ask(request) }
        }
        let warn: @Sendable (Message) -> Void = { message in
            Task { @MainActor in toasts.warn(message) }
        }
        return try await withCheckedThrowingContinuation { continuation in
            runOnNewThread {
                let session = makeSession(prompter, warn)
                if let key { session.resume(with: key) }
                let result = Result { (value: try work(session), key: session.unlockedKey) }
                if let unseen = prompter.takePendingMessages() { warn(Message(unseen)) }
                continuation.resume(with: result.mapError { prompter.wasDeclined ? CancellationError() : $0 })
                // Syncing comes after the result, so that a slow sync folder does not delay the user.
                if session.hasChangedVault { session.finish() }
            }
        }
    }
}
