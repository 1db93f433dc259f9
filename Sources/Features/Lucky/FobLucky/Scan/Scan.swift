import FobLinux
import FobOTP
import FobText
import FobVault

/// Looks ahead for lucky codes on every core. It yields consecutive stretches of time, each with its hits.
///
/// It works only a little ahead of its reader, so memory is constant, and it stops when its iterator goes.
package struct Scan: AsyncSequence, Sendable {
    package struct Batch: Sendable {
        /// In order of time, and then of account.
        package let hits: [ScanHit]
        /// The share of all steps that is done. It only rises, and ends at 1.
        package let progress: Double
        /// Every step that begins before this time is done.
        package let end: UnixTime
    }

    package enum Extent: Sendable {
        /// This many steps of each account.
        case steps(UInt64)
        /// The steps that begin before this time.
        case until(UnixTime)
    }

    /// Those of the given accounts that are time-based and can show one of the kinds.
    package let accounts: [Account]
    /// In the order of the table.
    package let kinds: [PatternKind]
    /// The steps of all accounts together.
    package let stepCount: UInt64
    package var threads = ThisProcess.processorCount
    let plan: ScanPlan

    /// Starts with the steps that contain `start`. None goes past the year 9999.
    package init(
        _ accounts: [Account], for kinds: Set<PatternKind>, from start: UnixTime, _ extent: Extent,
        kernel: Kernel = Kernel.available[0]
    ) {
        self.kinds = PatternKind.all.filter(kinds.contains)
        let lengths = PatternKind.lengths.filter { length in kinds.contains { $0.odds(length: length) != nil }
        }
        self.accounts = accounts.filter {
            $0.generator.canBeLucky && $0.generator.period != nil && lengths.contains($0.generator.digits)
        }
        let tracks = self.accounts.map(\.generator).map { generator in
            let first = generator.step(at: Swift.min(start, TimeFormat.latestTime))
            let end: UInt64 =
                switch extent {
                case .steps(let count): first.addingSaturating(count)
                case .until(let time): time > start ? generator.step(at: time - 1) + 1 : first
                }
            return ScanPlan.AccountScan(
                period: generator.period ?? 1,
                steps: first..<Swift.min(end, generator.step(at: TimeFormat.latestTime) + 1),
                length: generator.digits, midstate: HMACMidstate(generator))
        }
        stepCount = tracks.reduce(0) { $0 + UInt64($1.steps.count) }
        plan = ScanPlan(tracks, kinds: kinds, kernel: kernel)
    }

    package func account(of hit: ScanHit) -> Account { accounts[Int(hit.accountIndex)] }

    package func match(of hit: ScanHit) throws -> LuckyMatch {
        let account = account(of: hit)
        return LuckyMatch(
            code: try account.generator.code(at: hit.time), kind: hit.kind, time: hit.time, account: account)
    }

    package func makeAsyncIterator() -> Iterator { Iterator(self) }

    /// The stretches for a thread that may block, which is none of Swift's own pool.
    package var blockingBatches: some Sequence<Batch> {
        let iterator = makeAsyncIterator()
        return AnyIterator { iterator.nextTask().flatMap { task in blockingWait { try? await task.value } } }
    }
}

/// How many hits of each kind there have been.
package struct HitCounts {
    private var counts = PatternKind.all.map { _ in 0 }

    package init() {}

    package mutating func add(_ hits: [ScanHit]) { for hit in hits { counts[Int(hit.kindIndex)] += 1 } }

    package subscript(kind: PatternKind) -> Int { counts[kind.index] }
}
