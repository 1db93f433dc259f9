import FobCodeList
import FobLinux
import FobLucky
import FobSession
import FobText
import FobVault
import Observation

/// The album, with the next chance to fill each gap.
@MainActor @Observable package final class CollectionScreen {
    package struct Section: Equatable {
        package let title: String
        package let pages: [Album.Page]
    }

    package private(set) var pages: [Album.Page] = []
    private var chances: [Kind: UnixTime] = [:]
    private let shell: Shell

    package init(shell: Shell) { self.shell = shell }

    package var share: Double { Double(pages.count { !$0.catches.isEmpty }) / Double(Kind.all.count) }

    package var sections: [Section] {
        let trophiesFirst = pages.filter { !$0.catches.isEmpty } + pages.filter(\.catches.isEmpty)
        return Kind.Grouping.tier.groups.map { group in
            Section(title: group.title, pages: trophiesFirst.filter { group.kinds.contains($0.kind) })
        }
    }

    /// `Next in 3 days`, once the scan knows.
    package func chance(of kind: Kind) -> String {
        guard shell.catalogue.choices.includes(kind) else { return "Turned off under Kinds" }
        guard let time = chances[kind] else { return "1 in \(kind.odds.grouped)" }
        return time > shell.now ? "Next in \(TimeText.span(time - shell.now))" : "Catch it now!"
    }

    package func load() async {
        let catalogue = shell.catalogue
        let album = await shell.attempt("Collection Not Read") { session in
            let vault = try session.unlock()
            try? vault.collectClicks()
            return try Album(vault.records())
        }
        pages = album?.pages ?? []
        for page in pages
        where page.catches.isEmpty && catalogue.choices.includes(page.kind) && !Task.isCancelled {
            let scan = try? await inBackground { [now = shell.clock.now] in
                try Lookahead(kinds: [page.kind]).scan(
                    of: catalogue.accounts, choices: catalogue.choices, now: now)
            }
            chances[page.kind] = try? await scan?.first { @Sendable in !$0.hits.isEmpty }?.hits.first?.time
        }
    }
}
