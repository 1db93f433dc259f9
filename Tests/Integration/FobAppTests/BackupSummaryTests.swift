import FobAppModels
import FobLinux
import FobMaintenance
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

@MainActor struct BackupSummaryTests {
    private func newestItem(in app: TestApp) async throws -> BackupsModel.Item {
        let model = BackupsModel(controller: app.controller)
        await model.load()
        #expect(model.days.map(\.title) == ["Today"])
        return try #require(model.days.first?.items.first)
    }

    @Test func aBackupSaysWhatItHoldsAndWhatChanged() async throws {
        let app = try await TestApp([.totp("Kept"), .totp("Gone"), .totp("Old")])
        try app.fixture.vault.update { records in
            try records.trash(records.account("Gone"), at: app.fixture.now)
            _ = try records.edit(records.account("Old"), at: app.fixture.now) { $0.issuer = "Renamed" }
            _ = try records.add([.totp("New")], at: app.fixture.now)
        }
        let item = try await newestItem(in: app)
        #expect(item.title.hasSuffix(" · 3 accounts"))
        #expect(item.detail == "Added New (me). Removed Gone (me). Edited Renamed (me)")
    }

    @Test func takingACounterBasedCodeIsNoEdit() async throws {
        let app = try await TestApp([.hotp("VPN")])
        try await app.codes.copy(app.account("VPN"))
        #expect(try await newestItem(in: app).detail == "No change to accounts")
    }

    @Test func aDamagedBackupIsPassedOver() async throws {
        let app = try await TestApp()
        for issuer in ["A", "B"] { try app.fixture.add([.totp(issuer)]) }
        try app.fixture.store.backups.all()[1].path.overwrite([1, 2, 3])
        let summaries = try await app.controller.perform { try $0.backupSummaries() }
        #expect(summaries.prefix(2).map(\.accountCount) == [2, nil])
        #expect(summaries.first?.changes?.added == ["A (me)", "B (me)"])
    }

    @Test func aLockedVaultsBackupsAreListedWithoutAsking() async throws {
        let app = try await TestApp([.totp("A")])
        await app.controller.lock().value
        let summaries = try await app.controller.perform { try $0.backupSummaries() }
        #expect(!summaries.isEmpty)
        #expect(summaries.allSatisfy { $0.accountCount == nil })
    }
}
