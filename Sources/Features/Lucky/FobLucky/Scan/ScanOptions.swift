import FobLinux
import FobText
import FobVault

/// What a user asks of a scan. Whatever is left out has a default, and what makes no sense is refused.
package struct ScanOptions {
    private let kinds: Set<PatternKind>?
    private let start: UnixTime?
    private let steps: Int?
    private let stopsEarly: Bool
    private let threads: Int?
    private let kernel: Kernel?

    /// Of all accounts together. It is hours of work.
    package static let stepLimit = 1_000_000_000_000

    /// - Parameter stopsEarly: Whether the reader wants only the first hits, however far off they are.
    package init(
        kinds: Set<PatternKind>? = nil, start: UnixTime? = nil, steps: Int? = nil, stopsEarly: Bool = true,
        threads: Int? = nil, kernel: Kernel? = nil
    ) {
        (self.kinds, self.start, self.steps, self.stopsEarly) = (kinds, start, steps, stopsEarly)
        (self.threads, self.kernel) = (threads, kernel)
    }

    package func makeScan(of accounts: [Account], preferences choices: LuckyPreferences, now: UnixTime) throws
        -> Scan
    {
        let (kinds, start) = (kinds ?? choices.chosenKinds, start ?? now)
        guard !kinds.isEmpty else { throw Failure("No kind is chosen. Choose some with 'fob kinds on'.") }
        let extent: Scan.Extent =
            steps == nil && stopsEarly
            ? .until(start + 1000 * 31_556_952) : .steps(UInt64(steps ?? 1_000_000))
        var scan = Scan(accounts, for: kinds, from: start, extent, kernel: kernel ?? Kernel.available[0])
        scan.threads = threads ?? scan.threads
        guard let steps, !scan.accounts.isEmpty else { return scan }
        guard scan.plan.accountScans.contains(where: { $0.steps.count == steps }) else {
            throw Failure.usage("That many steps go past the year 9999. Ask for fewer.")
        }
        guard scan.stepCount <= Self.stepLimit else {
            throw Failure.usage(
                "That is \(scan.stepCount.withThousandsSeparators) codes in all, and the limit is \(Self.stepLimit.withThousandsSeparators). Ask for fewer."
            )
        }
        return scan
    }
}
