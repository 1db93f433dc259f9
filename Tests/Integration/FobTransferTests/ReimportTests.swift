import FobOTP
import FobTestSupport
import FobTransfer
import FobVault
import Testing

struct ReimportTests {
    func apply(_ files: [AccountDetails]..., to records: inout Records) throws -> [String] {
        let contents = try Import { contents in
            for entries in files {
                try contents.read(ImportFile(name: "file", bytes: Array(Export.json(entries).output.utf8)))
            }
        }
        return try ImportReport(applying: contents.parsed, to: &records, at: 2).rows.map {
            $0.cause?.rawValue ?? $0.status.rawValue
        }
    }

    @Test func aLaterBackupAddsOnlyWhatIsNew() throws {
        let backup = try [
            AccountDetails.totp("Renamed"), .totp("Removed"), .totp("Purged"), .hotp("Counted", counter: 3),
        ]
        var records = try Records(backup)
        _ = try records.edit(records.account("Renamed"), at: 2) { $0.issuer = "Mine" }
        for issuer in ["Removed", "Purged"] { try records.trash(records.account(issuer), at: 2) }
        _ = try records.purge([records.account("Purged")])
        _ = try records.spendCode(of: records.account("Counted"))

        #expect(
            try apply(backup + [.totp("New")], to: &records) == [
                "differs", "in-trash", "purged", "already_there", "added",
            ])
        #expect(records.accounts.active.map(\.issuer) == ["Mine", "Counted", "New"])
        #expect(try records.account("Counted").generator.counter == 4)
        _ = try apply([.hotp("Counted", counter: 9)], to: &records)
        #expect(try records.account("Counted").generator.counter == 9)
    }

    @Test func withinOneFileOnlyExactRepeatsAreDropped() throws {
        let first = try AccountDetails.totp("A")
        var records = Records()
        var renamed = first
        renamed.name = "other"
        var noted = first
        noted.note = "kept"
        #expect(
            try apply([first, renamed, first, noted], [renamed], to: &records) == [
                "added", "added", "repeated", "repeated", "already_there",
            ])
        #expect(records.accounts.active.map { "\($0.name) \($0.note)" } == ["me kept", "other "])
    }
}
