import FobAppModels
import FobMaintenance
import FobOTP
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct SafetyTests {
    private let link = Secret("otpauth://totp/Site:me?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ".utf8)

    @Test func aPastedAccountIsStoredBeforeItsCodeShowsAndOutlastsALock() async throws {
        let app = try await TestApp()
        try await ImportCoordinator(app.workspace).receive(link)
        #expect(try app.editor.preview.code == "732 303")
        #expect(try app.fixture.accounts().map(\.issuer) == ["Site"])
        await app.controller.lock().value
        #expect(app.appModel.workspace == nil)
        #expect(try app.fixture.accounts().map(\.issuer) == ["Site"])
    }

    @Test func discardingItMovesItToTheTrash() async throws {
        let app = try await TestApp()
        try await ImportCoordinator(app.workspace).receive(link)
        let asked = try await app.answering("") { try await app.workspace.goBack() }
        #expect(asked[0].text.contains("trash"))
        #expect(try app.fixture.vault.records().accounts.trashed.map(\.issuer) == ["Site"])
        #expect(app.issuers.isEmpty)
    }

    @Test func whatAnotherComputerPurgedIsInTheTrashAndComesBack() async throws {
        let app = try await TestApp([.totp("Bank")])
        try app.fixture.purgeElsewhere("Bank")
        await app.controller.refresh().value

        let trash = TrashModel(controller: app.controller)
        #expect(app.issuers.isEmpty)
        #expect(trash.items.map(\.label) == ["Bank (me)"])
        try await trash.restore(#require(trash.items.first))
        #expect(app.issuers == ["Bank"])
        #expect(trash.items.isEmpty)
    }

    @Test func theWarningOfOneDiskComesBackAfterAMonth() async throws {
        let app = try await TestApp([.totp("Bank")])
        let safety = try app.workspace.safety
        await safety.check()
        let note = try #require(safety.warning)
        #expect(note.message.appText.hasPrefix("Nothing has left this disk"))
        #expect(!note.message.appText.contains("fob "))
        await safety.dismiss(note)

        for (days, isShown) in [(29.0, false), (2, true)] {
            await app.controller.lock().value
            app.fixture.advanceClock(by: days * 86_400)
            try await app.unlock()
            try await app.workspace.safety.check()
            #expect(try (app.workspace.safety.warning != nil) == isShown)
        }
    }
}
