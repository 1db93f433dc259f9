import Dispatch

/// Runs an actor on a thread of its own, because a card blocks while it waits for a touch.
final class CardExecutor: SerialExecutor {
    private let queue = DispatchQueue(label: "card")

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
    }
}
