import FobAppModels
import FobSession
import FobTestSupport
import FobVault
import Testing

@MainActor struct LockingTests {
    @Test func lockingReleasesEverythingAndClosesDialogs() async throws {
        let app = try await TestApp([.totp("A")])
        weak let workspace = try app.workspace
        weak let codes = try app.codes
        try app.workspace.edit(app.account("A"))
        let showing = Task { try await app.workspace.showQRCode(of: app.account("A")) }
        try await app.waitUntil { !app.controller.dialogs.pending.isEmpty }

        await app.controller.lock().value
        try await showing.value
        #expect(app.controller.phase == .locked)
        #expect(app.issuers.isEmpty)
        #expect(app.controller.records == Records())
        #expect(app.controller.dialogs.pending.isEmpty)
        #expect(workspace == nil)
        #expect(codes == nil)

        try await app.unlock()
        #expect(app.issuers == ["A"])
        #expect(try app.workspace.sheet == nil)
    }

    @Test func aWrongPassphraseIsReportedAndCleared() async throws {
        let app = try await TestApp()
        await app.controller.lock().value
        try await app.unlock("wrong")
        #expect(app.controller.phase == .locked)
        #expect(app.unlockModel.errorMessage == "Wrong passphrase. Try again.")
        #expect(app.unlockModel.passphrase.isEmpty)
    }

    @Test func withoutAnAgentTheAppLocksWhenIdle() async throws {
        let app = try await TestApp()
        await app.makePreferences().set(.idleTimeout, to: "1")
        try await app.waitUntil { app.controller.phase == .locked }
    }

    @Test func withoutAnAgentTheAppLocksWhenTheCommandLineDoes() async throws {
        let app = try await TestApp()
        await app.makePreferences().set(.agent, to: "off")
        try Session(store: app.fixture.store, passphraseFile: nil, prompter: nil).lock()
        try await app.waitUntil { app.controller.phase == .locked }
    }

    @Test func changesMadeElsewhereAppearAndANewKeyLocks() async throws {
        let app = try await TestApp([.totp("A")])
        try app.fixture.add([.totp("B")])
        try await app.waitUntil { app.issuers == ["A", "B"] }
        _ = try app.fixture.vault.changingPassphrase(to: Passphrase("another one"))
        try await app.waitUntil { app.controller.phase == .locked }
    }

    @Test func changingThePassphraseAndTheRecoveryCodeDoesNotLock() async throws {
        let app = try await TestApp([.totp("A")])
        let workspace = try app.workspace
        let preferences = app.makePreferences()
        preferences.beginChangingPassphrase()
        await preferences.passphraseForm?.submit(proof: TestVault.passphrase)
        try await app.answering(strongPassphrase) { await app.unlockModel.replaceRecoveryCode() }
        #expect(app.appModel.workspace === workspace)

        let code = try RecoveryCode(typed: #require(app.unlockModel.newRecoveryCode?.visibleCode))
        #expect(try app.fixture.store.read(.header).header.dataKey(recoveryCode: code) != nil)
    }
}
