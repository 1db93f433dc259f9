import FobAppModels
import FobCodeList
import FobLinux
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct AccountListTests {
    @Test func quickMovesAddUpAndFavoritesStayOnTop() async throws {
        let app = try await TestApp(["A", "B", "C", "D"].map { try .totp($0) })
        let codes = try app.codes
        let last = try app.account("D")
        try await codes.toggleFavorite(app.account("B"))
        let moves = (1...3).map { _ in codes.move(last, by: -1) }
        await moves[2].value
        #expect(app.issuers == ["B", "D", "A", "C"])
        #expect(codes.list.selected?.issuer == "D")
        #expect(app.toast == "Favorites stay at the top")
        #expect(codes.count(in: .favorites) == 1)
    }

    @Test func cancelingShowsNoErrorButAFailureDoes() async throws {
        let app = try await TestApp([.totp("A")])
        let account = try app.account("A")
        try await app.answering(nil) { try await app.workspace.showQRCode(of: account) }
        try app.fixture.vault.update { try $0.trash(account, at: 1) }
        let dialogs = try await app.answering(nil) { try await app.codes.toggleFavorite(account) }
        #expect(dialogs.map(\.title) == ["Could Not Change Favorite"])
        #expect(app.controller.dialogs.pending.isEmpty)
    }

    @Test func eachTipIsShownOnce() async throws {
        let app = try await TestApp()
        let tips = TipsModel(controller: app.controller)
        var seen: Set<String> = []
        while let tip = tips.current, seen.insert(tip).inserted { await tips.dismiss() }
        #expect(seen.count == 3)
        #expect(tips.current == nil)
    }

    @Test func withoutAVaultTheOnlyPageIsSecurityKeys() async throws {
        let app = try await TestApp()
        #expect(try app.workspace.pages == PageID.allCases)
        #expect(try app.workspace.page == .codes)

        try app.fixture.store.folder.removeTree()
        await app.controller.refresh().value
        app.appModel.usesOnlySecurityKeys = true
        #expect(try app.workspace.sidebarSections == [[.page(.securityKeys)]])
        #expect(try app.workspace.page == .securityKeys)
    }
}
