import FobAccounts
import FobAppModels
import FobDoctor
import FobLinux
import FobMaintenance
import FobOTP
import FobTestSupport
import FobText
import FobVault
import Testing

@MainActor struct CheckUpTests {
    @Test func accountsAreListedUntilTheyHaveEnoughBackupCodes() async throws {
        let app = try await TestApp([.totp("None"), .totp("Low"), .totp("Fine")])
        let model = CheckUpModel(try app.workspace)
        for issuer in ["Low", "Fine"] { try await app.storeBackupCodes("11112222\n33334444", for: issuer) }
        try await app.changeVault { _ = try $0.spendBackupCode(of: .account($0.account("Low"))) }
        #expect(model.checkUp.withoutBackupCodes.map(\.issuer) == ["None"])
        #expect(model.checkUp.lowOnBackupCodes.map(\.issuer) == ["Low"])
    }

    @Test func nearDuplicatesShareASecretOrAName() async throws {
        let secret = try AccountDetails.totp("Shop").generator.secret
        let longer = AccountDetails(
            issuer: "Old Shop", name: "me", generator: try .totp(secret: secret, digits: 8))
        let app = try await TestApp([
            .totp("GitHub"), .totp("www.github.com", "Me"), .totp("Git Hub", "work"), .totp("Shop"), longer,
        ])
        let groups = CheckUpModel(try app.workspace).checkUp.nearDuplicates
        #expect(
            groups.map { $0.accounts.map(\.issuer) } == [
                ["Shop", "Old Shop"], ["GitHub", "www.github.com"],
            ])
        #expect(groups.map(\.shareSecret) == [true, false])
    }

    @Test func aFailedCheckLeadsToItsFixAndNamesNoCommand() async throws {
        let app = try await TestApp([.totp("A")])
        let model = CheckUpModel(try app.workspace, environment: Environment { _ in nil })
        await model.runChecks()
        let oneDisk = try #require(model.warnings.first { $0.check == Diagnostic.Check.copies })
        #expect(oneDisk.fix == .preferences(.sync))
        #expect(model.passedChecks.contains { $0.title == "Vault" })
        #expect(!(model.warnings + model.passedChecks).contains { $0.message.appText.contains("'fob ") })
    }
}
