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
        await app.shell.copy("123456", accountLabel: "it")
        #expect(app.shell.toasts.toast?.text == "Copied it, for 30 s")
        #expect(app.shell.toasts.warnings.isEmpty)
        app.isClipboardProtected = false
        await app.shell.copy("123456", accountLabel: "it")
        #expect(app.shell.toasts.toast?.text == "Copied it")
        #expect(app.shell.toasts.warnings == [Clipboard.unprotectedWarning])
    }

    @Test func aLockClearsACopyThatWasStillOnItsWay() async throws {
        let app = try await TestApp()
        app.whileCopying = { await app.shell.lock().value }
        await app.shell.copy("123456", accountLabel: "it")
        #expect(ClipboardPermit(home: app.test.store.folder).isRevoked)
        #expect(app.shell.toasts.toast == nil)
    }

    @Test func theRecoveryCodeCanBeSavedOrPrintedWhereCopyingIsUnsafe() async throws {
        let app = try await TestApp()
        let gate = app.root.unlockModel
        app.isClipboardProtected = false
        try await app.answering(TestVault.passphrase) { await gate.replaceRecoveryCode() }
        let code = try #require(gate.shownRecoveryCode)
        #expect(gate.isCopyingSafe == false)
        await gate.printRecoveryCode()
        #expect(app.printed.contains(code))

        let scratch = try ScratchFolder()
        app.chosen = [scratch.path / "code.txt"]
        await gate.saveRecoveryCode()
        #expect(try TextFile.lines(app.chosen[0].text()).contains(code))
        #expect(app.chosen[0].permissions == 0o600)

        app.whileChoosing = { await app.shell.lock().value }
        await gate.printRecoveryCode()
        #expect(app.printed.isEmpty, "a lock while the dialog is open leaves nothing to print")
    }
}
