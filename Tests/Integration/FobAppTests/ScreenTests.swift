import FobAccounts
import FobAppModels
import FobCodeList
import FobImages
import FobLinux
import FobLucky
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Testing

@MainActor struct ScreenTests {
    private static let secret = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

    @Test func copyingUsesTheClockAndNotTheLastTick() async throws {
        let app = try await TestApp([.totp("A"), .hotp("VPN")])
        try app.fixture.vault.update { try $0.settings.set(.clipboardTimeout, to: "1") }
        await app.controller.refresh().value
        let (codes, account) = try (app.codes, app.account("A"))
        let row = try #require(codes.row(at: 0))
        app.fixture.advanceClock(by: 30)
        await codes.copy(account)
        #expect(app.clipboard == row.nextCode)
        app.controller.tick()
        #expect(codes.row(at: 0)?.previousCode == row.code && codes.row(at: 0)?.isFresh == true)
        #expect(app.controller.toasts.toast?.text == "Copied A (me), for 1 s")

        #expect(codes.row(at: 1)?.code == nil)
        try await codes.copy(app.account("VPN"))
        #expect(try codes.row(at: 1)?.code == "755224" && app.account("VPN").generator.counter == 1)
    }

    @Test func quickMovesAddUpAndFavoritesStayOnTop() async throws {
        let app = try await TestApp(["A", "B", "C", "D"].map { try .totp($0) })
        let (codes, last) = try (app.codes, app.account("D"))
        try await codes.toggleFavorite(app.account("B"))
        let moves = (1...3).map { _ in codes.move(last, by: -1) }
        await moves[2].value
        #expect(app.issuers == ["B", "D", "A", "C"] && codes.list.selected?.issuer == "D")
        #expect(
            app.controller.toasts.toast?.text == "Favorites stay at the top"
                && codes.scopes == [.all, .favorites])
    }

    @Test func anEditWritesOnlyWhatWasChanged() async throws {
        let app = try await TestApp([.totp("A", tags: ["one, two"]), .hotp("VPN")])
        try app.workspace.edit(app.account("A"))
        _ = try app.fixture.vault.update {
            try $0.edit($0.account("A"), at: 1) { $0.note = "from elsewhere" }
        }
        try app.editor.draft.name = "renamed"
        try await app.editor.save()
        let edited = try app.account("A")
        #expect(edited.name == "renamed" && edited.note == "from elsewhere" && edited.tags == ["one, two"])

        try app.workspace.edit(app.account("VPN"))
        #expect(try app.editor.preview.code == nil)
        try await app.codes.copy(app.account("VPN"))
        try app.editor.draft.digits = "8"
        try await app.editor.save()
        #expect(
            app.controller.accountIndex.accounts.last?.generator.summary == "HOTP, SHA1, 8 digits, counter 1")
        #expect(app.controller.accountIndex.trashed.map(\.issuer) == ["VPN"])
    }

    @Test func whatIsPastedFindsItsScreen() async throws {
        let app = try await TestApp()
        let importer = try ImportCoordinator(app.workspace)
        await importer.receive(Secret(" \(Self.secret.lowercased())\n".utf8))
        #expect(try app.editor.asksForSetupKey && app.editor.preview.code == nil)
        let asked = try await app.answering(nil) { try await app.editor.save() }
        #expect(asked[0].text.contains("needs a name"))
        try await app.answering(nil) { try await app.workspace.goBack() }

        try app.editor.draft.key = "otpauth://hotp/Site:me?secret=\(Self.secret)&counter=1&digits=8"
        #expect(try app.editor.draft.issuer == "Site" && app.editor.preview.code == nil)
        try await app.editor.save()
        #expect(try app.account("Site").generator.counter == 1 && app.workspace.sheet == nil)

        await importer.receive(
            Secret("otpauth://totp/A:?secret=\(Self.secret)\notpauth://totp/B?secret=1\n".utf8))
        guard case .review(let review) = try app.workspace.sheet else { throw Failure("No review") }
        #expect(
            review.rows.map(\.label) == ["B", "A"] && review.warnings.count == 1 && app.issuers == ["Site"])
        await review.confirm()
        #expect(app.issuers == ["Site", "A"])
    }

    @Test func theCameraWaitsForEveryPart() throws {
        let parts = Export.googleTransfer(try (1...21).map { try .totp("S\($0)") }).output
        var scanned: [String] = []
        let camera = CameraModel(home: nil) { scanned = $0 }
        for text in [parts[2], "https://example.com", parts[0], parts[0]] {
            #expect(camera.receive(.text(text)))
        }
        #expect(camera.status.hasPrefix("2 of 3") && scanned.isEmpty)
        #expect(!camera.receive(.text(parts[1])) && scanned.sorted() == parts.sorted())
    }

    @Test func anExportTakesThePassphraseAndNeverTheVaultsPlace() async throws {
        let app = try await TestApp([.totp("A")])
        try app.workspace.showExport()
        guard case .export(let model) = try app.workspace.sheet else { throw Failure("No export") }
        app.chosenPaths = [app.fixture.store.path]
        let asked = try await app.answering(TestVault.passphrase, nil) { await model.export(as: .json) }
        #expect(try asked[1].text.contains("belongs to the vault") && app.fixture.accounts().count == 1)

        app.chosenPaths = [app.fixture.scratch.path / "export.json"]
        try await app.answering(TestVault.passphrase, nil) { await model.export(as: .encryptedAegis) }
        #expect(app.chosenPaths[0].isAbsent)
        try await app.answering(TestVault.passphrase, "sesame", "sesame") {
            await model.export(as: .encryptedAegis)
        }
        #expect(try app.chosenPaths[0].permissions == 0o600 && !app.chosenPaths[0].text().contains("secret"))
    }

    @Test func aLuckyCodeIsSeenComingAndCaughtByCopying() async throws {
        let app = try await TestApp([.totp("A")])
        let upcoming = try UpcomingModel(app.workspace)
        await upcoming.scan()
        let first = try #require(upcoming.matches.first)
        #expect(upcoming.matches.count == 50 && upcoming.progress == 1)

        app.fixture.advanceClock(by: Double(first.time - app.fixture.now))
        app.controller.tick()
        #expect(try app.codes.row(at: 0)?.luckyKind == first.kind)
        try await app.codes.copy(first.account)
        try app.workspace.showKinds()
        guard case .kinds(let kinds) = try app.workspace.sheet else { throw Failure("No kinds") }
        await kinds.set(PatternKind.all.filter { $0.name != "tens" }, chosen: false).value
        let collection = CollectionModel(controller: app.controller)
        await collection.load()
        #expect(collection.pages.flatMap(\.catches).map(\.code) == [first.code])
        #expect(collection.nextChanceText(of: PatternKind.all[0]) == "Turned off under Kinds")

        app.fixture.advanceClock(by: 30)
        app.controller.tick()
        #expect(!upcoming.matches.contains(first))
    }
}
