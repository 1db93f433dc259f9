import Dispatch
import FobSupport

/// Runs work that may block, on a thread that is neither the main one nor one of Swift's few.
package func inBackground<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
    -> Value
{
    try await withCheckedThrowingContinuation { continuation in
        inTheBackground { continuation.resume(with: Result(catching: work)) }
    }
}

/// Runs pieces of work one after another, in the order that they came.
@MainActor package final class Turns {
    private var last: Task<Void, Never>?

    package init() {}

    @discardableResult
    package func take(_ work: @escaping @MainActor () async -> Void) -> Task<Void, Never> {
        let task = Task { [last] in
            await last?.value
            await work()
        }
        last = task
        return task
    }
}

/// Reports changes to a vault's files, and to whether its agent holds the key. It uses no CPU in between.
final class HomeWatch {
    private let watch: FolderWatch
    private let source: any DispatchSourceRead

    init(onChange: @escaping @MainActor () -> Void) throws {
        let watch = try FolderWatch()
        self.watch = watch
        source = DispatchSource.makeReadSource(fileDescriptor: watch.events.number, queue: .main)
        source.setEventHandler {
            watch.clear()
            MainActor.assumeIsolated(onChange)
        }
        source.activate()
    }

    deinit { source.cancel() }

    /// Folders come and go, so this is called again at each look.
    var adder: @Sendable ([Path]) -> Void { { [watch] in for folder in $0 { watch.add(folder) } } }
}
