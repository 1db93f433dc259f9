import FobAccounts
import FobAppModels
import FobClipboard
import FobClipboardExpiry
import FobCodeList
import FobLinux
import FobOTP
import FobSession
import FobTestSupport
import FobVault
import Testing

@MainActor struct CopyingTests {
    @Test func theToastPromisesToClearOnlyAProtectedClipboard() async throws {
        let app = try await TestApp()
        await app.controller.copy("123456", accountLabel: "Bank")
        #expect(app.toast == "Copied Bank. Clipboard clears in 30 s")
        #expect(app.warnings.isEmpty)

        app.isClipboardProtected = false
        await app.controller.copy("123456", accountLabel: "Bank")
        #expect(app.toast == "Copied Bank")
        #expect(app.warnings == ["\(Clipboard.unprotectedWarning)"])
    }

    @Test func lockingDuringACopyClearsTheClipboard() async throws {
        let app = try await TestApp()
        app.whileCopying = { await app.controller.lock().value }
        await app.controller.copy("123456", accountLabel: "Bank")
        #expect(ClipboardPermit(home: app.fixture.store.folder).isRevoked)
        #expect(app.toast == nil)
    }

    @Test func copyingUsesTheClockAndNotTheLastTick() async throws {
        let app = try await TestApp([.totp("A")])
        try app.fixture.vault.update { try $0.settings.set(.clipboardTimeout, to: "1") }
        await app.controller.refresh().value
        let codes = try app.codes
        let rowBefore = try #require(codes.row(at: 0))
        app.fixture.advanceClock(by: 30)
        try await codes.copy(app.account("A"))
        #expect(app.clipboard == rowBefore.nextCode)
        #expect(app.toast == "Copied A (me). Clipboard clears in 1 s")

        app.controller.tick()
        let rowAfter = try #require(codes.row(at: 0))
        #expect(rowAfter.previousCode == rowBefore.code)
    }

    @Test func anHOTPCodeAppearsOnlyWhenItIsCopied() async throws {
        let app = try await TestApp([.hotp("VPN")])
        let codes = try app.codes
        #expect(codes.row(at: 0)?.code == nil)
        try await codes.copy(app.account("VPN"))
        #expect(codes.row(at: 0)?.code == "755224")
        #expect(try app.account("VPN").generator.counter == 1)
    }

    @Test func enterCopiesTheVaultsBestMatchAndNothingWithoutOne() async throws {
        let app = try await TestApp([.totp("A"), .hotp("VPN")])
        try app.codes.list.filter = "nothing"
        try await app.workspace.copyBestMatch()
        #expect(app.clipboard == nil)

        try app.codes.list.filter = "vpn"
        try await app.workspace.copyBestMatch()
        #expect(app.clipboard == "755224")
    }
}
