import FobAppModels
import FobCodeList
import FobOTP
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct AccountDetailsTests {
    @Test func theCodeIsShownAndCopiedWhateverTheSearch() async throws {
        let app = try await TestApp([.totp("A"), .hotp("VPN")])
        try app.codes.list.filter = "no such account"
        let details = try app.openDetails("VPN")
        #expect(details.live.row?.code == nil)
        #expect(details.lastUseText == "Not used recently on this computer")
        await details.copyCode()
        #expect(app.clipboard == "755224")
        #expect(details.live.row?.code == "755224")
        #expect(details.lastUseText == "The last account used on this computer")
    }

    @Test func theDetailsFollowAnEditThatMakesANewRecord() async throws {
        let app = try await TestApp([.totp("A")])
        let details = try app.openDetails("A")
        details.edit()
        try app.editor.draft.digits = "8"
        try await app.editor.save()
        #expect(try app.details === details)
        #expect(details.live.row?.code?.count == 8)
    }

    @Test func theNoteIsHiddenWhileTheWindowIsNotFocused() async throws {
        let app = try await TestApp([.totp("A")])
        try await app.changeVault { _ = try $0.edit($0.account("A"), at: 1) { $0.note = "PIN 1234" } }
        let details = try app.openDetails("A")
        #expect(details.visibleNote == "PIN 1234")
        app.controller.isFocused = false
        #expect(details.visibleNote == nil)
    }

    @Test func movingTheAccountToTheTrashClosesItsDetails() async throws {
        let app = try await TestApp([.totp("A")])
        try await app.openDetails("A").trash()
        #expect(try app.workspace.sheet == nil)
        await app.controller.toasts.undo()
        #expect(app.issuers == ["A"])
    }

    @Test func sitesAreAddedAndRemovedWithoutLosingOneFromElsewhere() async throws {
        let app = try await TestApp([.totp("A")])
        try await app.changeVault { try $0.setSites([Site("old.example")], of: $0.account("A").ids) }
        try app.workspace.edit(app.account("A"))
        try await app.changeVault {
            try $0.setSites([Site("old.example"), Site("synced.example")], of: $0.account("A").ids)
        }
        try app.editor.draft.sites = []
        try app.editor.draft.typedSite = "New.Example"
        try await app.editor.save()
        #expect(try app.account("A").sites.map(\.description) == ["new.example", "synced.example"])
    }

    @Test func aBadSiteStopsTheSave() async throws {
        let app = try await TestApp([.totp("A")])
        try app.workspace.edit(app.account("A"))
        try app.editor.draft.name = "renamed"
        try app.editor.draft.typedSite = "not a site"
        let dialogs = try await app.answering(nil) { try await app.editor.save() }
        #expect(dialogs[0].title == "Could Not Add Site")
        #expect(try app.account("A").name == "me")
        try app.editor.draft.typedSite = "a.example"
        #expect(try app.editor.siteError == nil)
    }

    @Test func tagsAreCompletedAndKeepTheirSpelling() async throws {
        let app = try await TestApp([.totp("A"), .totp("B", tags: ["Work", "money"])])
        let existing = app.controller.accountIndex.tagList
        try app.workspace.edit(app.account("A"))
        let editor = try app.editor
        editor.draft.tags.typed = "new, mo"
        #expect(editor.draft.tags.suggestions(from: existing) == ["money"])
        editor.draft.tags.choose("money", among: existing)
        editor.draft.tags.typed = "work"
        await editor.save()
        #expect(try app.account("A").tags.sorted() == ["Work", "money", "new"])
    }

    @Test func theEditorCopiesTheCodeThatItShows() async throws {
        let app = try await TestApp([.totp("A")])
        try app.workspace.edit(app.account("A"))
        try await app.editor.copyCode()
        #expect(try app.clipboard == app.account("A").generator.code(at: app.controller.now))
    }
}
