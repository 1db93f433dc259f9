import FobCodeList
import FobLinux
import FobLucky
import FobOTP
import FobText
import FobVault
import Observation

/// The lucky codes that are coming, as the scan finds them.
@MainActor @Observable package final class UpcomingModel {
    package private(set) var progress = 0.0
    /// Why there are none.
    package private(set) var emptyStateText = ""
    private var found: [LuckyMatch] = []
    private let workspace: WorkspaceModel

    private static let limit = 50

    package init(_ workspace: WorkspaceModel) { self.workspace = workspace }

    /// Those that have not passed.
    package var matches: [LuckyMatch] {
        let now = workspace.controller.now
        return Array(found.drop { $0.account.generator.expiry(at: $0.time) ?? 0 <= now })
    }

    /// They are real future codes, so they hide when the list's do, and when the window is not in front.
    package var hidesCodes: Bool { workspace.codes.list.hidesCodes || !workspace.controller.isFocused }

    /// Scans until there are enough, and again when half of them have passed. Cancelling stops it at once.
    package func scanContinuously() async {
        repeat {
            await scan()
            guard found.count == Self.limit else { return }
            let wait = found[Self.limit / 2].time.subtractingSaturating(workspace.controller.clock.now)
            try? await Task.sleep(for: .seconds(min(max(30, wait), 86_400)))
        } while !Task.isCancelled
    }

    package func scan() async {
        let (accountIndex, now) = (workspace.controller.accountIndex, workspace.controller.clock.now)
        (found, progress, emptyStateText) = ([], 0, "")
        defer { progress = 1 }
        guard !accountIndex.luckyPreferences.chosenKinds.isEmpty else {
            return emptyStateText = "No kind is chosen. Choose some under Kinds."
        }
        do {
            let scan = try await runBlocking {
                try ScanOptions().makeScan(
                    of: accountIndex.accounts, preferences: accountIndex.luckyPreferences, now: now)
            }
            for try await batch in scan {
                found += try batch.hits.prefix(Self.limit - found.count).map(scan.match)
                progress = max(batch.progress, Double(found.count) / Double(Self.limit))
                guard found.count < Self.limit else { break }
            }
            if found.isEmpty {
                emptyStateText =
                    scan.accounts.isEmpty
                    ? "Add an account with time-based codes of 6 to 8 digits."
                    : "None comes in the next 1,000 years."
            }
        } catch {
            if !(error is CancellationError) { emptyStateText = Failure(error).description }
        }
    }
}
