import FobAppModels
import FobLinux
import FobTestSupport
import FobUnicode
import FobVault
import Testing

@MainActor struct RecoveryCodeTests {
    private func newCode(in app: TestApp) async throws -> RecoveryCodeModel {
        try await app.answering(TestVault.passphrase) { await app.unlockModel.replaceRecoveryCode() }
        return try #require(app.unlockModel.newRecoveryCode)
    }

    @Test func copyingOrACanceledSaveDoesNotLetTheUserGoOn() async throws {
        let app = try await TestApp()
        let model = try await newCode(in: app)
        await model.copy()
        await model.save()
        await app.unlockModel.confirmRecoveryCode()
        #expect(app.unlockModel.hasRecoveryCode)
    }

    @Test func aWrittenCopyIsCheckedByItsLastTwoGroups() async throws {
        let app = try await TestApp()
        let model = try await newCode(in: app)
        let code = try #require(model.visibleCode)
        model.isCheckingCopy = true
        #expect(model.visibleCode == nil)
        for wrong in [code.suffix(0), code.suffix(4), code.prefix(9)] {
            model.typedEnding = String(wrong)
            model.checkCopy()
            #expect(!model.isKept)
        }
        model.typedEnding = code.suffix(9).lowercased().replacing("-", with: " ").replacing("0", with: "o")
        model.checkCopy()
        await app.unlockModel.confirmRecoveryCode()
        #expect(!app.unlockModel.hasRecoveryCode)
    }

    @Test func itCanBeSavedOrPrintedWhereCopyingIsUnsafe() async throws {
        let app = try await TestApp()
        app.isClipboardProtected = false
        let model = try await newCode(in: app)
        let code = try #require(model.visibleCode)
        #expect(model.copySafety == .unsafe)

        await model.print()
        #expect(app.printedLines.contains(code))
        #expect(model.isKept)

        let file = app.fixture.scratch.path / "code.txt"
        app.chosenPaths = [file]
        await model.save()
        #expect(try TextFile.lines(file.text()).contains(code))
        #expect(file.permissions == 0o600)
        #expect(model.keptAdvice?.contains("not only on this computer") == true)
    }

    @Test func lockingDuringThePrintDialogPrintsNothing() async throws {
        let app = try await TestApp()
        let model = try await newCode(in: app)
        app.whileChoosing = { await app.controller.lock().value }
        await model.print()
        #expect(app.controller.phase == .locked)
        #expect(app.printedLines.isEmpty)
        #expect(!model.isKept)
    }

    @Test func itIsHiddenWhileTheWindowIsNotFocused() async throws {
        let app = try await TestApp()
        let model = try await newCode(in: app)
        #expect(model.visibleCode != nil)
        app.controller.isFocused = false
        #expect(model.visibleCode == nil)
    }

    @Test func theNextLaunchWarnsOfOneThatWasNeverConfirmed() async throws {
        let app = try await TestApp()
        _ = try await newCode(in: app)
        #expect(!app.unlockModel.hasUnconfirmedRecoveryCode)

        let relaunched = AppModel(controller: app.controller)
        #expect(relaunched.unlockModel.hasUnconfirmedRecoveryCode)
        await relaunched.unlockModel.confirmRecoveryCode()
        #expect(!relaunched.unlockModel.hasUnconfirmedRecoveryCode)
    }
}
