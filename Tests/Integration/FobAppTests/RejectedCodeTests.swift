import FobAppModels
import FobCodeList
import FobOTP
import FobPrompts
import FobTestSupport
import FobVault
import Testing

@MainActor struct RejectedCodeTests {
    private func help(for issuer: String, in app: TestApp) throws -> RejectedCodeModel {
        try app.openDetails(issuer).showRejectedCodeHelp()
        return try app.sheetModel { if case .rejectedCode(let model) = $0 { model } else { nil } }
    }

    @Test(arguments: [
        (0, "your clock is right", false), (300, "clock is 5 min slow. Turn on automatic", true),
    ])
    func aPhonesCodeShowsTheDrift(seconds: UInt64, text: String, needsAction: Bool) async throws {
        let app = try await TestApp([.totp("A")])
        let model = try help(for: "A", in: app)
        model.otherCode = try app.account("A").generator.code(at: app.fixture.now + seconds)
        await model.check()
        #expect(try #require(model.finding).text.contains(text))
        #expect(model.finding?.needsAction == needsAction)
    }

    @Test func otherSettingsCanBeTakenOver() async throws {
        let app = try await TestApp([.totp("A")])
        let model = try help(for: "A", in: app)
        let phone = try Generator.totp(
            secret: app.account("A").generator.secret, algorithm: .sha256, digits: 8)
        model.otherCode = try phone.code(at: app.fixture.now)
        await model.check()
        await model.correctParameters()
        try await app.workspace.goBack()
        #expect(try app.details.live.row?.code == model.otherCode)
    }

    @Test func aCounterFarAheadIsTakenOnlyAfterAsking() async throws {
        let app = try await TestApp([.hotp("VPN")])
        let model = try help(for: "VPN", in: app)
        let generator = try app.account("VPN").generator
        model.otherCode = try generator.code(forStep: 5)
        await model.check()
        #expect(try app.account("VPN").generator.counter == 6)

        model.otherCode = try generator.code(forStep: 700)
        try await app.answering(nil) { await model.check() }
        #expect(model.finding == nil)
        #expect(try app.account("VPN").generator.counter == 6)
        try await app.answering("") { await model.check() }
        #expect(try app.account("VPN").generator.counter == 701)
    }

    @Test func theCodeOfALookAlikeIsRecognized() async throws {
        let app = try await TestApp([.totp("GitHub"), .totp("github.com", "work"), .totp("GitLab")])
        let model = try help(for: "GitHub", in: app)
        #expect(model.lookAlikes.map(\.issuer) == ["github.com"])
        model.otherCode = try app.account("github.com").generator.code(at: app.fixture.now)
        await model.check()
        #expect(
            model.finding?.text == "That code belongs to another account, github.com (work). Use that one.")

        model.otherCode = "123"
        await model.check()
        #expect(try #require(model.finding).text.contains("6 characters"))
    }
}
