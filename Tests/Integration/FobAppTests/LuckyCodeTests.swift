import FobAppModels
import FobCodeList
import FobLucky
import FobTestSupport
import FobVault
import Testing

@MainActor struct LuckyCodeTests {
    @Test func raritiesAndMedalsTellTheKindsApart() {
        #expect(Rarity.allCases.map(\.kinds.count) == [6, 8, 5, 4, 6])
        #expect(Set(PatternKind.all.map(\.symbol)).count == PatternKind.all.count)
    }

    @Test func aLuckyCodeIsForecastAndThenCollectedByCopying() async throws {
        let app = try await TestApp([.totp("A")])
        let upcoming = try UpcomingModel(app.workspace)
        await upcoming.scan()
        let first = try #require(upcoming.matches.first)
        #expect(upcoming.matches.count == 50)
        #expect(upcoming.shownMatches.count == 3)
        #expect(upcoming.progress == 1)

        app.fixture.advanceClock(by: Double(first.time - app.fixture.now))
        app.controller.tick()
        #expect(try app.codes.row(at: 0)?.luckyKind == first.kind)
        try await app.codes.copy(first.account)

        // The collection scans for each kind that is on, so all but a common one are turned off.
        try app.workspace.showKinds()
        let kinds = try app.sheetModel { if case .kinds(let model) = $0 { model } else { nil } }
        await kinds.set(PatternKind.all.filter { $0.name != "tens" }, chosen: false).value
        let collection = CollectionModel(controller: app.controller)
        await collection.load()
        #expect(collection.pages.flatMap(\.collectedCodes).map(\.code) == [first.code])
        #expect(collection.sortedPages.first?.kind == first.kind)
        #expect(collection.nextChanceText(of: PatternKind.all[0]) == "Turned off in Kinds")

        app.fixture.advanceClock(by: 30)
        app.controller.tick()
        #expect(!upcoming.matches.contains(first))
    }
}
