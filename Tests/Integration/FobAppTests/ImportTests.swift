import FobAppModels
import FobCodeList
import FobOTP
import FobTestSupport
import FobText
import FobVault
import Testing

@MainActor struct ImportTests {
    private func review(of text: String, in app: TestApp) async throws -> ImportReviewModel {
        app.chosenPaths = [try app.fixture.scratch.file("codes.csv", text)]
        try app.workspace.showImport()
        guard case .guide(let guide) = try app.workspace.sheet else { throw Failure("No guide") }
        await guide.open(for: ImportGuideModel.groups[0].apps[1])
        guard case .review(let review) = try app.workspace.sheet else { throw Failure("No review") }
        return review
    }

    @Test func entriesCanBeUntickedAndTaggedAndTheImportUndoneAndRedone() async throws {
        let app = try await TestApp([.totp("Old")])
        let table = "Name,Secret\nA,MFRGGZDFMZTWQ2LK\nB,NNWG23TPOBYXE43U\nC,OV3HO6DZPJQWEY3E\n"
        let first = try await review(of: table, in: app)
        #expect(first.formats == "Read as: Table")
        first.setSelected(false, first.rows[1])
        first.tags = "phone, old"
        await first.confirm()
        #expect(app.issuers == ["Old", "A", "C"])
        #expect(try app.account("C").tags == ["old", "phone"])
        #expect(!app.controller.toasts.warnings.contains { $0.contains("Delete") }, "B is only in the file")

        await app.controller.toasts.undo()
        #expect(app.issuers == ["Old"])
        try await review(of: table, in: app).confirm()
        #expect(app.issuers.sorted() == ["A", "B", "C", "Old"])
        #expect(app.controller.accountIndex.trashed.isEmpty)
        #expect(app.controller.toasts.warnings.contains { $0.contains("Delete it") })
    }

    @Test func aCorrectionIsOfferedAndCanBeUndone() async throws {
        let app = try await TestApp([.totp("A")])
        let review = try await review(
            of: "Name,Secret,Digits\nA,\(app.account("A").generator.secret.revealBase32()),8\n", in: app)
        #expect(review.summary == "0 new, 1 to correct, 0 already there, 0 skipped")
        await review.confirm()
        #expect(app.controller.accountIndex.accounts.map(\.generator.digits) == [8])
        await app.controller.toasts.undo()
        #expect(app.controller.accountIndex.accounts.map(\.generator.digits) == [6])
    }
}
