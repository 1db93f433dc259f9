import FobAppModels
import FobCodeList
import FobLinux
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

@MainActor struct NavigationTests {
    @Test func theSidebarHasCodesPasskeysTagsAndLucky() async throws {
        let workspace = try await TestApp.withTags(["A": ["work"], "B": ["work", "dev"], "C": []]).workspace
        let tags: [SidebarItem] = [.codes(.tag("dev")), .codes(.tag("work"))]
        #expect(workspace.sidebarSections == [[.codes(.all), .page(.passkeys)], tags, [.page(.luckyCodes)]])
        #expect(tags.map(workspace.count) == [1, 2])
        #expect(workspace.count(of: .codes(.all)) == 3)

        workspace.codes.list.filter = "c"
        workspace.show(tags[1])
        #expect(workspace.codes.list.matchCount == 2)
    }

    @Test func auth0JoinsTheSidebarOnceItIsSought() async throws {
        let workspace = try await TestApp().workspace
        #expect(!workspace.isInSidebar(.auth0))
        workspace.show(.auth0)
        workspace.show(.codes)
        #expect(workspace.isInSidebar(.auth0))
    }

    @Test func backRetracesSheetsAndThenLeavesAPageThatIsALevelDown() async throws {
        let workspace = try await TestApp([.totp("A")]).workspace
        workspace.show(.passkeys)
        workspace.show(.trash)
        workspace.showPreferences()
        let preferences = workspace.sheet
        workspace.showExport()
        await workspace.goBack()
        #expect(workspace.sheet == preferences)
        await workspace.goBack()
        #expect(workspace.sheet == nil)
        #expect(workspace.page == .trash)
        await workspace.goBack()
        #expect(workspace.page == .passkeys)
    }

    @Test func aWarningStaysOnItsPage() async throws {
        let app = try await TestApp()
        app.controller.toasts.warn("Once.")
        try app.workspace.show(.trash)
        #expect(app.warnings.isEmpty)
        try app.workspace.show(.codes)
        #expect(app.warnings == ["Once."])
    }

    @Test func aSheetsWarningGoesWithBackButOutlastsAFinishedSheet() async throws {
        let app = try await TestApp()
        let workspace = try app.workspace
        workspace.showExport()
        app.controller.toasts.warn("Read already.")
        await workspace.goBack()
        #expect(app.warnings.isEmpty)

        workspace.showExport()
        app.controller.toasts.warn("Not read yet.")
        workspace.sheet = nil
        #expect(app.warnings == ["Not read yet."])
    }

    @Test func theClipboardWarningGoesWithTheFirstProtectedCopy() async throws {
        let app = try await TestApp([.totp("A")])
        app.isClipboardProtected = false
        try await app.codes.copy(app.account("A"))
        #expect(app.warnings.count == 1)
        app.isClipboardProtected = true
        try await app.codes.copy(app.account("A"))
        #expect(app.warnings.isEmpty)
    }

    @Test func theSyncTipIsSkippedWhileSyncIsOn() async throws {
        let app = try await TestApp()
        try DeviceState.update(in: app.controller.home) { $0.syncFolder = app.controller.home / "sync" }
        let tips = TipsModel(controller: app.controller)
        await tips.dismiss()
        #expect(tips.current?.contains("lucky") == true)
    }
}
