import FobAppModels
import FobLinux
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct ExportTests {
    @Test func anExportCannotOverwriteTheVault() async throws {
        let app = try await TestApp([.totp("A")])
        let export = try app.openExport()
        app.chosenPaths = [app.fixture.store.path]
        let dialogs = try await app.answering(TestVault.passphrase, nil) { await export.export(as: .json) }
        #expect(dialogs[1].text.contains("belongs to the vault"))
        #expect(try app.fixture.accounts().count == 1)
    }

    @Test func anEncryptedExportNeedsThePassphraseAndAPassword() async throws {
        let app = try await TestApp([.totp("A")])
        let export = try app.openExport()
        let file = app.fixture.scratch.path / "export.json"
        app.chosenPaths = [file]
        try await app.answering(TestVault.passphrase, nil) { await export.export(as: .encryptedAegis) }
        #expect(file.isAbsent)

        try await app.answering(TestVault.passphrase, "sesame", "sesame") {
            await export.export(as: .encryptedAegis)
        }
        #expect(file.permissions == 0o600)
        #expect(try !file.text().contains("secret"))
    }

    @Test func anExportCanBeOfASelectionOrOfWhatIsNew() async throws {
        let app = try await TestApp([.totp("First"), .totp("Second")])
        let file = app.fixture.scratch.path / "links.txt"
        app.chosenPaths = [file]
        try app.workspace.showExport(of: app.account("First").ids)
        let ofSelection = try app.sheetModel { if case .export(let model) = $0 { model } else { nil } }
        try await app.answering(TestVault.passphrase, nil) { await ofSelection.export(as: .links) }
        #expect(try file.text().matches(of: /totp\/(\w+)/).map(\.1) == ["First"])

        let ofNew = try app.openExport()
        ofNew.exportsOnlyNew = true
        await ofNew.loadHistory()
        #expect(ofNew.subtitle(of: .links).hasPrefix("1 new."))
        #expect(ofNew.subtitle(of: .google).hasPrefix("Never exported"))
        try await app.answering(TestVault.passphrase, nil) { await ofNew.export(as: .links) }
        #expect(try file.text().matches(of: /totp\/(\w+)/).map(\.1) == ["Second"])

        let dialogs = try await app.answering(TestVault.passphrase, nil) { await ofNew.export(as: .links) }
        #expect(dialogs[1].title == "Nothing to Export")
    }

    @Test func lockingDuringTheFileChooserCancelsTheExport() async throws {
        let app = try await TestApp([.totp("A")])
        let export = try app.openExport()
        let file = app.fixture.scratch.path / "links.txt"
        app.chosenPaths = [file]
        app.whileChoosing = { await app.controller.lock().value }
        try await app.answering(TestVault.passphrase) { await export.export(as: .links) }
        #expect(file.isAbsent)
    }
}
