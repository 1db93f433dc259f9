/// Runs pieces of work one after another, in the order that they came.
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
