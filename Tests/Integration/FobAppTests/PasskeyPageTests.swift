import FobAppModels
import FobTestSupport
import FobVault
import Testing

@MainActor struct PasskeyPageTests {
    @Test(arguments: [true, false])
    func onlyAnImportedPasskeyOffersOtherBackupFlags(isImported: Bool) async throws {
        let app = try await TestApp()
        await app.controller.updateRecords("") { records in
            if isImported {
                _ = try records.importPasskeys([.sample()], at: 1)
            } else {
                try records.register(.sample(), at: 1)
            }
        }
        let model = PasskeysModel(controller: app.controller)
        #expect(model.all.map(model.mayHaveWrongFlags) == [isImported])
    }
}
