import FobLinux
import FobText
import FobVault

/// The user's options for a scan. This fills in the defaults and enforces the limits.
package struct ScanOptions {
    private let kinds: Set<PatternKind>?
    private let start: UnixTime?
    private let steps: Int?
    private let stopsEarly: Bool
    private let threads: Int?
    private let kernel: Kernel?

    /// The most steps that can be asked for, over all accounts together. That many take hours.
    package static let stepLimit = 1_000_000_000_000

    private static let defaultSteps = 1_000_000
    private static let secondsInAThousandYears: UInt64 = 1000 * 31_556_952

    /// - Parameter stopsEarly: Whether the caller wants only the first hits, however far in the future they are.
    package init(
        kinds: Set<PatternKind>? = nil, start: UnixTime? = nil, steps: Int? = nil, stopsEarly: Bool = true,
        threads: Int? = nil, kernel: Kernel? = nil
    ) {
        self.kinds = kinds
        self.start = start
        self.steps = steps
        self.stopsEarly = stopsEarly
        self.threads = threads
        self.kernel = kernel
    }

    package func makeScan(of accounts: [Account], preferences: LuckyPreferences, now: UnixTime) throws -> Scan
    {
        let kinds = kinds ?? preferences.chosenKinds
        guard !kinds.isEmpty else {
            throw Failure("No kind is chosen.", remedy: LuckyRemedy.chooseKinds)
        }
        let start = start ?? now
        let extent: Scan.Extent =
            steps == nil && stopsEarly
            ? .until(start + Self.secondsInAThousandYears) : .steps(UInt64(steps ?? Self.defaultSteps))
        var scan = Scan(accounts, for: kinds, from: start, extent, kernel: kernel ?? Kernel.fastest)
        scan.threads = threads ?? scan.threads
        guard let steps, !scan.accounts.isEmpty else { return scan }
        let someAccountGetsAllSteps = scan.plan.accountScans.contains { $0.steps.count == steps }
        guard someAccountGetsAllSteps else {
            throw Failure(
                "That many steps go past the year 9999.", code: .usage, remedy: ScanRemedy.askForFewer)
        }
        guard scan.stepCount <= Self.stepLimit else {
            throw Failure(
                "That is \(scan.stepCount.withThousandsSeparators) codes in all, and the limit is \(Self.stepLimit.withThousandsSeparators).",
                code: .usage, remedy: ScanRemedy.askForFewer
            )
        }
        return scan
    }
}
