import FobCodeList
import FobLinux
import FobLucky
import FobOTP
import FobText
import FobVault
import Observation

/// The lucky codes that are coming, as the scan finds them.
@MainActor @Observable package final class UpcomingModel {
    package var showsAll = false
    package private(set) var progress = 0.0
    /// The reason that no lucky code is listed.
    package private(set) var emptyStateText = ""
    private var found: [LuckyMatch] = []
    private let workspace: WorkspaceModel

    private static let limit = 50

    package init(_ workspace: WorkspaceModel) { self.workspace = workspace }

    /// The matches that have not expired.
    package var matches: [LuckyMatch] {
        let now = workspace.controller.now
        return Array(found.drop { $0.account.generator.expiry(at: $0.time) ?? 0 <= now })
    }

    package var shownMatches: [LuckyMatch] { showsAll ? matches : Array(matches.prefix(3)) }

    /// These are valid future codes, so they hide with the list's codes, and when the window loses the focus.
    package var hidesCodes: Bool { workspace.codes.list.hidesCodes || !workspace.controller.isFocused }

    /// Scans until the list is full, and again when half of it has expired, until the task is canceled.
    package func scanContinuously() async {
        repeat {
            await scan()
            guard found.count == Self.limit else { return }
            let wait = found[Self.limit / 2].time.subtractingSaturating(workspace.controller.clock.now)
            try? await Task.sleep(for: .seconds(min(max(30, wait), 86_400)))
        } while !Task.isCancelled
    }

    package func scan() async {
        let accountIndex = workspace.controller.accountIndex
        let now = workspace.controller.clock.now
        found = []
        progress = 0
        emptyStateText = ""
        defer { progress = 1 }
        guard !accountIndex.luckyPreferences.chosenKinds.isEmpty else {
            emptyStateText = "All kinds of lucky code are turned off. Turn some on in Kinds."
            return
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
                    : "There are none in the next 1,000 years."
            }
        } catch {
            if !(error is CancellationError) { emptyStateText = error.appText }
        }
    }
}
