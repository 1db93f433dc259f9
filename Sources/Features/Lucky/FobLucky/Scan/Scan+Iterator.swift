import FobLinux

extension Scan {
    /// Cuts time into windows of equal work, and keeps a few tasks ahead of the reader.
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
                let (search, progress) = (scan.plan, Double(plannedSteps) / Double(scan.stepCount))
                // Each waits its turn behind another, so that only `threads` of them run at once.
                let ahead = tasks.dropLast(threads - 1).last
                tasks.append(
                    Task.detached {
                        _ = await ahead?.result
                        return Batch(
                            hits: try search.hits(in: window), progress: progress, end: window.upperBound)
                    })
            }
            return tasks.isEmpty ? nil : tasks.removeFirst()
        }

        private func planWindow() -> Range<UnixTime>? {
            let tracks = scan.plan.accountScans
            var (start, rate) = (UnixTime.max, 0.0)
            for track in tracks {
                guard let step = track.steps(in: plannedUntil..<UnixTime.max).first else { continue }
                start = Swift.min(start, step * track.period)
                rate += 1 / Double(track.period)
            }
            guard rate > 0 else { return nil }
            // Some milliseconds of work, and more if there are so many accounts that few lanes would be filled.
            let steps = Double(Swift.max(1 << 18, 4 * Kernel.width * tracks.count))
            let window =
                start..<start + UnixTime(Swift.max(1, Swift.min(steps / rate, Double(TimeFormat.latestTime))))
            plannedUntil = window.upperBound
            plannedSteps += tracks.reduce(0) { $0 + UInt64($1.steps(in: window).count) }
            return window
        }
    }
}
