import FobAppModels
import FobOTP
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

    @Test func aPasskeyThatTheFirstReleaseMadeOffersNoOtherBackupFlags() async throws {
        let app = try await TestApp()
        await app.controller.updateRecords("") { records in
            var passkey = try Passkey(
                credentialID: [UInt8](repeating: 7, count: 32), rpID: "example.org", userHandle: [2],
                userName: "me", displayName: "Me", key: Passkey.sample().key)
            passkey.prfSecret = .random(byteCount: 32)
            passkey.unverifiedPRFSecret = .random(byteCount: 32)
            _ = try records.importPasskeys([passkey], at: 1)
        }
        let model = PasskeysModel(controller: app.controller)
        #expect(model.all.map(model.mayHaveWrongFlags) == [false])
    }
}
