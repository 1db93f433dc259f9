import FobAppModels
import FobCodeList
import FobImages
import FobOTP
import FobTestSupport
import FobTransfer
import FobVault
import Testing

@MainActor struct ImportTests {
    private func review(of text: String, in app: TestApp) async throws -> ImportReviewModel {
        app.chosenPaths = [try app.fixture.scratch.file("codes.csv", text)]
        try app.workspace.showImport()
        let guide = try app.sheetModel { if case .guide(let model) = $0 { model } else { nil } }
        await guide.open(for: ImportGuideModel.groups[0].apps[1])
        return try app.importReview
    }

    @Test func anImportCanBeNarrowedTaggedUndoneAndRepeated() async throws {
        let app = try await TestApp([.totp("Old")])
        let table = "Name,Secret\nA,MFRGGZDFMZTWQ2LK\nB,NNWG23TPOBYXE43U\nC,OV3HO6DZPJQWEY3E\n"
        let first = try await review(of: table, in: app)
        #expect(first.formats == "Format: Table")
        first.selectAll(false)
        first.setSelected(true, first.rows[0])
        first.setSelected(true, first.rows[2])
        #expect(first.selectionSummary == "2 of 3 selected")
        first.tags.typed = "phone, old"
        await first.confirm()
        #expect(app.issuers == ["Old", "A", "C"])
        #expect(try app.account("C").tags == ["old", "phone"])
        #expect(!app.warnings.contains { $0.contains("Delete") }, "B is only in the file")

        await app.controller.toasts.undo()
        #expect(app.issuers == ["Old"])
        try await review(of: table, in: app).confirm()
        #expect(app.issuers.sorted() == ["A", "B", "C", "Old"])
        #expect(app.controller.accountIndex.trashed.isEmpty)
        #expect(app.warnings.contains { $0.contains("Delete it") })
    }

    @Test func severalPastedLinksAreReviewedWithSkippedOnesFirst() async throws {
        let app = try await TestApp()
        let links = "otpauth://totp/A:?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ\notpauth://totp/B?secret=1\n"
        try await ImportCoordinator(app.workspace).receive(Secret(links.utf8))
        let review = try app.importReview
        #expect(review.rows.map(\.label) == ["B", "A"])
        #expect(review.warnings.count == 1)
        #expect(app.issuers.isEmpty)
        await review.confirm()
        #expect(app.issuers == ["A"])
    }

    @Test func newAccountsComeBeforeThoseThatTheVaultHasUnderOtherNames() async throws {
        let app = try await TestApp()
        try await review(of: "Name,Secret\nA,MFRGGZDFMZTWQ2LK\n", in: app).confirm()
        let second = try await review(
            of: "Name,Secret\nRenamed,MFRGGZDFMZTWQ2LK\nB,NNWG23TPOBYXE43U\n", in: app)
        #expect(second.rows.map(\.label) == ["B", "Renamed"])
    }

    @Test func theCameraWaitsForEveryPartOfATransfer() throws {
        let parts = Export.googleTransfer(try (1...21).map { try .totp("S\($0)") }).output
        var scanned: [String] = []
        let camera = CameraModel(home: nil) { scanned = $0 }
        for text in [parts[2], "https://example.com", parts[0], parts[0]] {
            #expect(camera.receive(.text(text)))
        }
        #expect(camera.status.hasPrefix("Scanned 2 of 3"))
        #expect(scanned.isEmpty)
        #expect(!camera.receive(.text(parts[1])))
        #expect(scanned.sorted() == parts.sorted())
    }

    @Test func aCorrectionIsOfferedAndCanBeUndone() async throws {
        let app = try await TestApp([.totp("A")])
        let review = try await review(
            of: "Name,Secret,Digits\nA,\(app.account("A").generator.secret.revealBase32()),8\n", in: app)
        #expect(review.summary == "0 new, 1 to correct, 0 already in the vault, 0 skipped")
        await review.confirm()
        #expect(app.controller.accountIndex.accounts.map(\.generator.digits) == [8])
        await app.controller.toasts.undo()
        #expect(app.controller.accountIndex.accounts.map(\.generator.digits) == [6])
    }
}
