import FobAppModels
import FobClipboard
import FobClipboardExpiry
import FobLinux
import FobTestSupport
import FobUnicode
import FobVault
import Testing

@MainActor struct CopyingTests {
    @Test func aTimeIsPromisedOnlyWhereTheClipboardWillBeCleared() async throws {
        let app = try await TestApp()
        await app.controller.copy("123456", accountLabel: "it")
        #expect(app.controller.toasts.toast?.text == "Copied it, for 30 s")
        #expect(app.controller.toasts.warnings.isEmpty)
        app.isClipboardProtected = false
        await app.controller.copy("123456", accountLabel: "it")
        #expect(app.controller.toasts.toast?.text == "Copied it")
        #expect(app.controller.toasts.warnings == [Clipboard.unprotectedWarning])
    }

    @Test func aLockClearsACopyThatWasStillOnItsWay() async throws {
        let app = try await TestApp()
        app.whileCopying = { await app.controller.lock().value }
        await app.controller.copy("123456", accountLabel: "it")
        #expect(ClipboardPermit(home: app.fixture.store.folder).isRevoked)
        #expect(app.controller.toasts.toast == nil)
    }

    @Test func theRecoveryCodeCanBeSavedOrPrintedWhereCopyingIsUnsafe() async throws {
        let app = try await TestApp()
        let unlockModel = app.appModel.unlockModel
        app.isClipboardProtected = false
        try await app.answering(TestVault.passphrase) { await unlockModel.replaceRecoveryCode() }
        let code = try #require(unlockModel.visibleRecoveryCode)
        #expect(unlockModel.isCopyingSafe == false)
        await unlockModel.printRecoveryCode()
        #expect(app.printed.contains(code))

        let scratch = try ScratchFolder()
        app.chosenPaths = [scratch.path / "code.txt"]
        await unlockModel.saveRecoveryCode()
        #expect(try TextFile.lines(app.chosenPaths[0].text()).contains(code))
        #expect(app.chosenPaths[0].permissions == 0o600)

        app.whileChoosing = { await app.controller.lock().value }
        await unlockModel.printRecoveryCode()
        #expect(app.printed.isEmpty, "a lock while the dialog is open leaves nothing to print")
    }
}
