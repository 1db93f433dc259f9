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

    /// ``perform(_:)``, with any failure shown under `title`.
    @discardableResult
    package func attempt<Value: Sendable>(
        _ title: String, _ work: @escaping @Sendable (Session) throws -> Value
    ) async -> Value? {
        await reportingErrors(title) { try await perform(work) }
    }

    /// Reads what needs no key, without counting as a job.
    package func readStore<Value: Sendable>(_ read: @escaping @Sendable (VaultStore) throws -> Value) async
        -> Value?
    {
        try? await run(with: nil) { try read($0.store) }.value
    }

    /// Changes the records.
    @discardableResult
    package func updateRecords<Value: Sendable>(
        _ title: String, _ change: @escaping @Sendable (inout Records) throws -> Value
    ) async -> Value? {
        await attempt(title) { try $0.unlock().update(change) }
    }

    /// Remembers something on this computer, in a plain file. Nothing depends on that, so it cannot fail.
    package func remember(_ value: String, as name: String) async {
        try? await perform { session in
            try DeviceState.update(in: session.store.folder) { $0[text: name] = value }
        }
    }

    func run<Value: Sendable>(with key: DataKey?, _ work: @escaping @Sendable (Session) throws -> Value)
        async throws -> (
            value: Value, key: DataKey?
        )
    {
        let (makeSession, dialogs, toasts) = (makeSession, dialogs, toasts)
        let prompter = DialogPrompter(wording: { $0.appText }) { request, dismissal in
            dismissal.wait { await dialogs.ask(request) }
        }
        let warn: @Sendable (Message) -> Void = { text in
            Task { @MainActor in toasts.warn(text) }
        }
        return try await withCheckedThrowingContinuation { continuation in
            runOnNewThread {
                let session = makeSession(prompter, warn)
                key.map(session.resume)
                let result = Result { (value: try work(session), key: session.openKey) }
                prompter.takePendingMessages().map { warn(Message($0)) }
                continuation.resume(with: result.mapError { prompter.wasDeclined ? CancellationError() : $0 })
                // A slow sync folder holds nothing up.
                if session.hasChangedVault { session.finish() }
            }
        }
    }
}
