import FobAppModels
import FobLinux
import FobMaintenance
import FobTestSupport
import FobVault
import Testing

@MainActor struct BackupAndTrashTests {

    @Test func anAccountErasedOnAnotherComputerCanBeRestoredFromTheTrash() async throws {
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

    @Test(arguments: [("Bank", false), ("VPN", true)])
    func onlyACounterBasedAccountIsRestoredWithAWarning(issuer: String, isWarnedOf: Bool) async throws {
        let app = try await TestApp([.totp("Bank"), .hotp("VPN")])
        let account = try #require(app.controller.records.accounts.active.first { $0.issuer == issuer })
        await app.controller.updateRecords("") { try $0.trash(account, at: 1) }

        let trash = TrashModel(controller: app.controller)
        try await trash.restore(#require(trash.items.first))
        #expect(trash.items.isEmpty)
        #expect(app.controller.toasts.warnings.contains { $0.text.contains("will repeat") } == isWarnedOf)
    }

    @Test func emptyingTheTrashKeepsWhatAnotherComputerErased() async throws {
        let app = try await TestApp([.totp("Bank"), .totp("Shop")])
        try app.fixture.purgeElsewhere("Bank")
        try app.fixture.vault.update { try $0.trash($0.account("Shop"), at: 1) }
        await app.controller.refresh().value

        let trash = TrashModel(controller: app.controller)
        #expect(trash.canEmpty)
        try await app.answering("") { await trash.empty() }
        #expect(trash.items.map(\.label) == ["Bank (me)"])
        #expect(!trash.canEmpty)
    }

    @Test func undoingARemovalNeedsNoWarning() async throws {
        let app = try await TestApp([.hotp("VPN")])
        try await app.workspace.codes.trash(#require(app.controller.records.accounts.active.first))
        await app.controller.toasts.undo()
        #expect(app.controller.records.accounts.active.count == 1)
        #expect(!app.controller.toasts.warnings.contains { $0.text.contains("will repeat") })
    }

    @Test func theWarningOfASingleDiskReturnsAfterAMonth() async throws {
        let app = try await TestApp([.totp("Bank")])
        let safety = try app.workspace.safety
        await safety.check()
        let warning = try #require(safety.warning)
        #expect(warning.check == Diagnostic.Check.copies)
        #expect(warning.message.appText.contains("in Preferences"))
        #expect(!warning.message.appText.contains("fob "))
        await safety.dismiss(warning)

        for (days, isShown) in [(29.0, false), (2, true)] {
            await app.controller.lock().value
            app.fixture.advanceClock(by: days * 86_400)
            try await app.unlock()
            try await app.workspace.safety.check()
            #expect(try (app.workspace.safety.warning != nil) == isShown)
        }
    }

    @Test func aDamagedVaultIsRestoredFromItsNewestBackup() async throws {
        let app = try await TestApp([.totp("A")])
        try app.fixture.store.path.overwrite([1, 2, 3])
        try await app.waitUntil { if case .unreadable = app.controller.phase { true } else { false } }
        try await app.answering(TestVault.passphrase) {
            await BackupsModel(controller: app.controller).restoreNewest()
        }
        #expect(app.issuers == ["A"])
    }
}
