/// Runs asynchronous tasks one at a time, in the order in which they were added.
@MainActor package final class SerialTaskQueue {
    private var last: Task<Void, Never>?

    package init() {}

    @discardableResult
    package func enqueue(_ work: @escaping @MainActor () async -> Void) -> Task<Void, Never> {
        let task = Task { [last] in
            await last?.value
            await work()
        }
        last = task
        return task
    }
}
