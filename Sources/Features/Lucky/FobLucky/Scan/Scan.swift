import FobLinux
import FobOTP
import FobText
import FobVault

/// Looks ahead for lucky codes on every core. It yields a batch of hits for each consecutive span of time.
///
/// It works only a little ahead of its reader, so it uses constant memory. It stops when its iterator is released.
package struct Scan: AsyncSequence, Sendable {
    package struct Batch: Sendable {
        /// The hits, in order of time and then of account.
        package let hits: [ScanHit]
        /// The fraction of all steps that is done. It only rises, and ends at 1.
        package let progress: Double
        /// Every step that begins before this time is done.
        package let end: UnixTime
    }

    /// How far ahead to look.
    package enum Extent: Sendable {
        /// This many steps of each account.
        case steps(UInt64)
        /// The steps that begin before this time.
        case until(UnixTime)
    }

    /// The accounts that are scanned: those that are time-based and can show one of the kinds.
    package let accounts: [Account]
    /// The kinds to look for, in the order of `PatternKind.all`.
    package let kinds: [PatternKind]
    /// The number of steps of all accounts together.
    package let stepCount: UInt64
    package var threads = ThisProcess.processorCount
    let plan: ScanPlan

    /// Starts with the steps that contain `start`. No step goes past the year 9999.
    package init(
        _ accounts: [Account], for kinds: Set<PatternKind>, from start: UnixTime, _ extent: Extent,
        kernel: Kernel = Kernel.fastest
    ) {
        self.kinds = PatternKind.all.filter(kinds.contains)
        let lengths = PatternKind.lengths.filter { length in kinds.contains { $0.odds(length: length) != nil }
        }
        self.accounts = accounts.filter {
            $0.generator.canBeLucky && $0.generator.period != nil && lengths.contains($0.generator.digits)
        }
        let accountScans = self.accounts.map(\.generator).map { generator in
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
        stepCount = accountScans.reduce(0) { $0 + UInt64($1.steps.count) }
        plan = ScanPlan(accountScans, kinds: kinds, kernel: kernel)
    }

    package func account(of hit: ScanHit) -> Account { accounts[Int(hit.accountIndex)] }

    package func match(of hit: ScanHit) throws -> LuckyMatch {
        let account = account(of: hit)
        return LuckyMatch(
            code: try account.generator.code(at: hit.time), kind: hit.kind, time: hit.time, account: account)
    }

    package func makeAsyncIterator() -> Iterator { Iterator(self) }

    /// The batches, for synchronous code. This blocks, so it must not run on Swift's cooperative thread pool.
    package var blockingBatches: some Sequence<Batch> {
        let iterator = makeAsyncIterator()
        return AnyIterator { iterator.nextTask().flatMap { task in blockingWait { try? await task.value } } }
    }
}
