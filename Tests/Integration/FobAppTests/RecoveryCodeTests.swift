import FobAppModels
import FobLinux
import FobTestSupport
import FobUnicode
import FobVault
import Testing

@MainActor struct RecoveryCodeTests {
    @Test func itCanBeSavedOrPrintedWhereCopyingIsUnsafe() async throws {
        let app = try await TestApp()
        app.isClipboardProtected = false
        try await app.answering(TestVault.passphrase) { await app.unlockModel.replaceRecoveryCode() }
        let code = try #require(app.unlockModel.visibleRecoveryCode)
        #expect(app.unlockModel.copySafety == .unsafe)

        await app.unlockModel.printRecoveryCode()
        #expect(app.printedLines.contains(code))

        let file = app.fixture.scratch.path / "code.txt"
        app.chosenPaths = [file]
        await app.unlockModel.saveRecoveryCode()
        #expect(try TextFile.lines(file.text()).contains(code))
        #expect(file.permissions == 0o600)
    }

    @Test func lockingDuringThePrintDialogPrintsNothing() async throws {
        let app = try await TestApp()
        try await app.answering(TestVault.passphrase) { await app.unlockModel.replaceRecoveryCode() }
        app.whileChoosing = { await app.controller.lock().value }
        await app.unlockModel.printRecoveryCode()
        #expect(app.controller.phase == .locked)
        #expect(app.printedLines.isEmpty)
    }

    @Test func itIsHiddenWhileTheWindowIsNotFocused() async throws {
        let app = try await TestApp()
        try await app.answering(TestVault.passphrase) { await app.unlockModel.replaceRecoveryCode() }
        #expect(app.unlockModel.visibleRecoveryCode != nil)
        app.controller.isFocused = false
        #expect(app.unlockModel.visibleRecoveryCode == nil)
    }

    @Test func theNextLaunchWarnsOfOneThatWasNeverConfirmed() async throws {
        let app = try await TestApp()
        try await app.answering(TestVault.passphrase) { await app.unlockModel.replaceRecoveryCode() }
        #expect(!app.unlockModel.hasUnconfirmedRecoveryCode)

        let relaunched = AppModel(controller: app.controller)
        #expect(relaunched.unlockModel.hasUnconfirmedRecoveryCode)
        await relaunched.unlockModel.confirmRecoveryCode()
        #expect(!relaunched.unlockModel.hasUnconfirmedRecoveryCode)
    }
}
