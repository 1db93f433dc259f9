import FobAppModels
import FobCodeList
import FobPrompts
import FobSession
import FobTestSupport
import FobVault
import Testing

extension TestApp {
    static func withTags(_ tagsByIssuer: KeyValuePairs<String, [String]>) async throws -> TestApp {
        try await TestApp(
            tagsByIssuer.map { issuer, tags in
                var details = try AccountDetails.totp(issuer)
                details.tags = tags
                return details
            })
    }

    fileprivate var tags: [[String]] { controller.accountIndex.accounts.map { $0.tags.sorted() } }

    fileprivate func openTagging() throws -> TaggingForm {
        try workspace.tagSelection()
        return try sheetModel { if case .tagging(let form) = $0 { form } else { nil } }
    }
}

@MainActor struct SelectionTests {
    @Test func aRangeGrowsAndShrinksFromTheLastToggledRow() async throws {
        let selection = try await TestApp(["A", "B", "C", "D", "E"].map { try .totp($0) }).workspace.selection
        selection.toggle(at: 0)
        selection.toggle(at: 2)
        selection.extend(to: 99)
        #expect(selection.accounts.map(\.issuer) == ["A", "C", "D", "E"])
        selection.extend(to: 1)
        #expect(selection.accounts.map(\.issuer) == ["A", "B", "C"])
        #expect(selection.title == "3 Selected")
    }

    @Test func selectAllTakesOnlyWhatIsListedAndTrashingCanBeUndone() async throws {
        let app = try await TestApp.withTags(["A": ["games"], "B": [], "C": ["games"]])
        let workspace = try app.workspace
        workspace.show(.codes(.tag("games")))
        workspace.selection.selectAll()
        await workspace.selection.trash()
        #expect(app.issuers == ["B"])
        #expect(app.toast == "Moved 2 accounts to the trash")
        #expect(!workspace.selection.isActive)
        await app.controller.toasts.undo()
        #expect(app.issuers == ["A", "B", "C"])
    }

    @Test func whileSelectingEnterChecksInsteadOfCopying() async throws {
        let app = try await TestApp([.totp("Alpha"), .totp("Beta")])
        let workspace = try app.workspace
        workspace.selection.begin()
        workspace.codes.list.filter = "be"
        await workspace.activateBestMatch()
        workspace.stepOutOfList()
        #expect(app.clipboard == nil)
        #expect(workspace.selection.accounts.map(\.issuer) == ["Beta"])
        workspace.stepOutOfList()
        #expect(workspace.selection.accounts.isEmpty)
    }

    @Test func taggingCompletesCreatesRemovesAndUndoes() async throws {
        let app = try await TestApp.withTags(["A": ["old", "work"], "B": ["old"], "C": ["old"]])
        let before = app.tags
        try app.workspace.selection.extend(to: 1)
        let form = try app.openTagging()
        #expect(form.detail(of: "work") == "1 of 2")
        form.toggle("old")
        form.text = "wo"
        #expect(form.choices.map(\.tag) == ["work", "wo"])
        await form.submitText()
        form.text = "#new"
        await form.save()
        #expect(app.tags == [["new", "work"], ["new", "work"], ["old"]])
        #expect(try app.workspace.sheet == nil)
        await app.controller.toasts.undo()
        #expect(app.tags == before)
    }

    @Test func aRenamedTagStaysCurrentAndARemovedOneComesBack() async throws {
        let app = try await TestApp.withTags(["A": ["job"], "B": []])
        let workspace = try app.workspace
        workspace.renameTag("job")
        let form = try app.sheetModel { if case .tagRenaming(let form) = $0 { form } else { nil } }
        form.name = " "
        let dialogs = try await app.answering(nil) { await form.save() }
        #expect(dialogs.map(\.text) == ["A tag cannot be empty."])
        form.name = "work"
        await form.save()
        #expect(workspace.currentSidebarItem == .codes(.tag("work")))

        await workspace.removeTag("work")
        #expect(workspace.currentSidebarItem == .codes(.all))
        await app.controller.toasts.undo()
        #expect(app.tags == [["work"], []])
    }

    @Test(arguments: [
        (setting: "on", isProtected: true, closes: true), ("on", false, false), ("off", true, false),
    ])
    func theWindowClosesOnlyAfterACopyThatOutlivesIt(setting: String, isProtected: Bool, closes: Bool)
        async throws
    {
        let app = try await TestApp([.totp("A")])
        var hasClosed = false
        try app.workspace.closeWindow = { hasClosed = true }
        app.isClipboardProtected = isProtected
        await app.makePreferences().set(.closeAfterCopying, to: setting)
        try await app.workspace.activateBestMatch()
        #expect(hasClosed == closes)
    }

    @Test func sortingByRecentUsePutsTheLastCopiedFirst() async throws {
        let app = try await TestApp(["A", "B", "C"].map { try .totp($0) })
        let codes = try app.codes
        try await codes.copy(app.account("C"))
        await codes.setOrder(.recent)
        #expect(codes.list.account(at: 0)?.issuer == "C")
    }
}
