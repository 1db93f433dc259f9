import FobAppModels
import FobCodeList
import FobLinux
import FobOTP
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct BackupCodeScreenTests {
    private static let list = "Your backup codes\n1. 11112222\n2. 33334444\n3. 55556666\n"

    private func backupCodes() async throws -> (TestApp, BackupCodesModel) {
        let app = try await TestApp([.totp("A")])
        try await app.storeBackupCodes(Self.list, for: "A")
        return (app, try app.openDetails("A").backupCodes)
    }

    @Test func aPastedListIsShownBeforeItIsSaved() async throws {
        let app = try await TestApp([.totp("A")])
        let model = try app.openDetails("A").backupCodes
        model.add()
        let form = try app.backupCodeForm
        form.text = Self.list
        #expect(form.visibleCodes == ["11112222", "33334444", "55556666"])
        #expect(model.count.total == 0)
        app.controller.isFocused = false
        #expect(form.visibleCodes == [])
        await form.save()
        #expect(try app.details.backupCodes.count.summary == "3 of 3 left")
    }

    @Test func aTextWithoutCodesIsNotSavedOrSilentlyDiscarded() async throws {
        let (app, model) = try await backupCodes()
        model.replace()
        try app.backupCodeForm.text = "Thank you for using our site."
        #expect(try app.backupCodeForm.hasError)
        try await app.answering(nil) { try await app.backupCodeForm.save() }
        #expect(model.count.total == 3)
        let dialogs = try await app.answering(nil) { try await app.workspace.goBack() }
        #expect(dialogs[0].title == "Discard These Backup Codes?")
        #expect(try !app.backupCodeForm.isEmpty)
    }

    @Test func copyingNeedsThePassphraseStrikesTheCodeOffAndCanBeUndone() async throws {
        let (app, model) = try await backupCodes()
        try await app.answering(nil) { await model.copyNextCode() }
        #expect(app.clipboard == nil)
        #expect(model.shortageWarning == nil)

        try await app.answering(TestVault.passphrase) { await model.copyNextCode() }
        #expect(app.clipboard == "11112222")
        #expect(model.visibleCopiedCode == "11112222")
        #expect(try app.account("A").backupCodeCount.remaining == 2)
        #expect(model.shortageWarning != nil)

        await app.controller.toasts.undo()
        #expect(model.count.remaining == 3)
    }

    @Test func theListNeedsThePassphraseAndTheFocus() async throws {
        let (app, model) = try await backupCodes()
        try await app.answering(nil) { await model.reveal() }
        #expect(model.visibleCodes.isEmpty)
        try await app.answering(TestVault.passphrase) { await model.reveal() }
        await model.copy(try #require(model.visibleCodes.last))
        #expect(app.clipboard == "55556666")
        #expect(model.visibleCodes.map(\.isUsed) == [false, false, true])
        app.controller.isFocused = false
        #expect(model.visibleCodes.isEmpty)
        #expect(model.visibleCopiedCode == nil)
    }

    @Test func replacingFromAFileAndRemovingCanBeUndone() async throws {
        let (app, model) = try await backupCodes()
        model.replace()
        app.chosenPaths = [try app.fixture.scratch.file("codes.txt", "aaaa1-bbbb2\ncccc3-dddd4\n")]
        try await app.backupCodeForm.chooseFile()
        try await app.backupCodeForm.save()
        #expect(model.count.total == 2)
        await app.controller.toasts.undo()
        #expect(model.count.total == 5, "the new codes stay")

        try await app.answering("") { await model.remove() }
        #expect(model.count.total == 0)
        await app.controller.toasts.undo()
        #expect(model.count.total == 5)
    }

    @Test func codesInANoteCanBeMovedOut() async throws {
        let app = try await TestApp([.totp("A")])
        try await app.changeVault { _ = try $0.edit($0.account("A"), at: 1) { $0.note = Self.list } }
        let model = try app.openDetails("A").backupCodes
        #expect(model.codesInNoteCount == 3)
        await model.moveOutOfNote()
        #expect(model.count.total == 3)
        #expect(try !app.account("A").note.contains("1111"))
    }

    @Test func theyAreOfferedAfterAnAccountIsAddedWithItsCodeInView() async throws {
        let app = try await TestApp([.totp("Old")])
        try app.workspace.edit(app.account("Old"))
        try await app.editor.save()
        #expect(try app.workspace.accountAwaitingBackupCodes == nil)

        try await ImportCoordinator(app.workspace).receive(
            Secret("otpauth://totp/New?secret=MFRGGZDFMZTWQ2LK".utf8))
        try await app.editor.save()
        try app.workspace.addBackupCodes(to: .account(#require(try app.workspace.accountAwaitingBackupCodes)))
        #expect(try app.backupCodeForm.live?.row?.code?.count == 6)
        try app.backupCodeForm.text = Self.list
        try await app.backupCodeForm.save()
        #expect(try app.workspace.accountAwaitingBackupCodes == nil)
    }
}
