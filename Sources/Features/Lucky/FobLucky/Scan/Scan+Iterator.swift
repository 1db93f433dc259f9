import FobLinux

extension Scan {
    /// Cuts time into windows of equal work, and runs a few tasks ahead of the reader.
    package final class Iterator: AsyncIteratorProtocol {
        private let scan: Scan
        private let threads: Int
        private var tasks: [Task<Batch, any Error>] = []
        private var plannedUntil: UnixTime = 0
        private var plannedSteps: UInt64 = 0

        init(_ scan: Scan) {
            self.scan = scan
            threads = Swift.max(1, Swift.min(scan.threads, 64))
        }

        deinit { for task in tasks { task.cancel() } }

        package func next() async throws -> Batch? {
            try Task.checkCancellation()
            guard let task = nextTask() else { return nil }
            let all = tasks + [task]
            return try await withTaskCancellationHandler {
                try await task.value
            } onCancel: {
                for task in all { task.cancel() }
            }
        }

        func nextTask() -> Task<Batch, any Error>? {
            while tasks.count < 2 * threads, let window = planWindow() {
                let plan = scan.plan
                let progress = Double(plannedSteps) / Double(scan.stepCount)
                // Each task waits for an earlier one, so that only `threads` of them run at once.
                let predecessor = tasks.dropLast(threads - 1).last
                tasks.append(
                    Task.detached {
                        _ = await predecessor?.result
                        return Batch(
                            hits: try plan.hits(in: window), progress: progress, end: window.upperBound)
                    })
            }
            return tasks.isEmpty ? nil : tasks.removeFirst()
        }

        private func planWindow() -> Range<UnixTime>? {
            let accountScans = scan.plan.accountScans
            var start = UnixTime.max
            var stepsPerSecond = 0.0
            for accountScan in accountScans {
                guard let step = accountScan.steps(in: plannedUntil..<UnixTime.max).first else { continue }
                start = Swift.min(start, step * accountScan.period)
                stepsPerSecond += 1 / Double(accountScan.period)
            }
            guard stepsPerSecond > 0 else { return nil }
            // A window is a few milliseconds of work. With very many accounts it is larger, so that each account
            // still fills the vector lanes.
            let steps = Double(Swift.max(1 << 18, 4 * Kernel.width * accountScans.count))
            let seconds = Swift.max(1, Swift.min(steps / stepsPerSecond, Double(TimeFormat.latestTime)))
            let window = start..<start + UnixTime(seconds)
            plannedUntil = window.upperBound
            plannedSteps += accountScans.reduce(0) { $0 + UInt64($1.steps(in: window).count) }
            return window
        }
    }
}
