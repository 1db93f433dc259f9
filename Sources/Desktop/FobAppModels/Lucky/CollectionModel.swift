import FobCodeList
import FobLinux
import FobLucky
import FobSession
import FobText
import FobVault
import Observation

/// The collected lucky codes, and when each missing kind next occurs.
@MainActor @Observable package final class CollectionModel {
    package private(set) var pages: [LuckyCollection.Page] = []
    private var nextTimes: [PatternKind: UnixTime] = [:]
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var fractionCollected: Double {
        Double(pages.collectedCount) / Double(PatternKind.all.count)
    }

    /// The collected kinds come first, and then the rarest.
    package var sortedPages: [LuckyCollection.Page] {
        let rarestFirst = Rarity.allCases.flatMap { rarity in pages.filter { Rarity(of: $0.kind) == rarity } }
        return rarestFirst.filter { !$0.collectedCodes.isEmpty }
            + rarestFirst.filter(\.collectedCodes.isEmpty)
    }

    /// Says when a kind next occurs, such as `Next in 3 days`. Until the scan has found that, it gives the odds.
    package func nextChanceText(of kind: PatternKind) -> String {
        guard controller.accountIndex.luckyPreferences.isChosen(kind) else { return "Turned off in Kinds" }
        guard let time = nextTimes[kind] else { return "1 in \(kind.odds.withThousandsSeparators)" }
        return time > controller.now
            ? "Next in \(TimeFormat.duration(time - controller.now))" : "Collect it now!"
    }

    package func load() async {
        let accountIndex = controller.accountIndex
        let collection = await controller.attempt("Could Not Read Collection") { session in
            let vault = try session.unlock()
            try? vault.collectClicks()
            return try LuckyCollection(vault.records())
        }
        pages = collection?.pages ?? []
        for page in pages
        where page.collectedCodes.isEmpty && accountIndex.luckyPreferences.isChosen(page.kind)
            && !Task.isCancelled
        {
            let scan = try? await runBlocking { [now = controller.clock.now] in
                try ScanOptions(kinds: [page.kind]).makeScan(
                    of: accountIndex.accounts, preferences: accountIndex.luckyPreferences, now: now)
            }
            nextTimes[page.kind] = try? await scan?.first { @Sendable in !$0.hits.isEmpty }?.hits.first?.time
        }
    }
}
