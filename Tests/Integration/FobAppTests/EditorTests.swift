import FobAppModels
import FobCodeList
import FobOTP
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct EditorTests {
    private static let setupKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
    private let link = Secret("otpauth://totp/Site:me?secret=\(setupKey)".utf8)

    @Test func anEditKeepsChangesThatWereMadeElsewhere() async throws {
        let app = try await TestApp([.totp("A", tags: ["one, two"])])
        try app.workspace.edit(app.account("A"))
        _ = try app.fixture.vault.update {
            try $0.edit($0.account("A"), at: 1) { $0.note = "from elsewhere" }
        }
        try app.editor.draft.name = "renamed"
        try await app.editor.save()
        let edited = try app.account("A")
        #expect(edited.name == "renamed")
        #expect(edited.note == "from elsewhere")
        #expect(edited.tags == ["one, two"])
    }

    @Test func anEditKeepsACounterThatAdvancedMeanwhile() async throws {
        let app = try await TestApp([.hotp("VPN")])
        try app.workspace.edit(app.account("VPN"))
        #expect(try app.editor.preview.code == nil)
        try await app.codes.copy(app.account("VPN"))
        try app.editor.draft.digits = "8"
        try await app.editor.save()
        let edited = try #require(app.controller.accountIndex.accounts.first)
        #expect(edited.generator.digits == 8)
        #expect(edited.generator.counter == 1)
        #expect(app.controller.accountIndex.trashed.map(\.issuer) == ["VPN"])
    }

    @Test func aPastedSetupKeyOpensTheFormAndNeedsAName() async throws {
        let app = try await TestApp()
        try await ImportCoordinator(app.workspace).receive(Secret(" \(Self.setupKey.lowercased())\n".utf8))
        #expect(try app.editor.asksForSetupKey)
        #expect(try app.editor.preview.code == nil)
        let dialogs = try await app.answering(nil) { try await app.editor.save() }
        #expect(dialogs[0].text.contains("needs a name"))

        try await app.answering(nil) { try await app.workspace.goBack() }
        #expect(try app.editor.asksForSetupKey, "canceling the discard leaves the form open")
    }

    @Test func aLinkPastedAsTheSetupKeyFillsTheForm() async throws {
        let app = try await TestApp()
        try app.workspace.addManually()
        try app.editor.draft.key = "otpauth://hotp/Site:me?secret=\(Self.setupKey)&counter=1&digits=8"
        #expect(try app.editor.draft.issuer == "Site")
        #expect(try app.editor.preview.code == nil)
        try await app.editor.save()
        #expect(try app.account("Site").generator.counter == 1)
        #expect(try app.workspace.sheet == nil)
    }

    @Test func aPastedAccountIsStoredBeforeItsCodeIsShown() async throws {
        let app = try await TestApp()
        try await ImportCoordinator(app.workspace).receive(link)
        #expect(try app.editor.preview.code == "732 303")
        #expect(try app.fixture.accounts().map(\.issuer) == ["Site"])

        await app.controller.lock().value
        #expect(app.appModel.workspace == nil)
        #expect(try app.fixture.accounts().map(\.issuer) == ["Site"])
    }

    @Test func discardingAPastedAccountMovesItToTheTrash() async throws {
        let app = try await TestApp()
        try await ImportCoordinator(app.workspace).receive(link)
        let dialogs = try await app.answering("") { try await app.workspace.goBack() }
        #expect(dialogs[0].text.contains("trash"))
        #expect(try app.fixture.vault.records().accounts.trashed.map(\.issuer) == ["Site"])
        #expect(app.issuers.isEmpty)
    }
}
