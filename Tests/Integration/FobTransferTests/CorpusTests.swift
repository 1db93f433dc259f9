import FobImages
import FobOTP
import FobTestSupport
import FobTransfer
import FobVault
import Foundation
import Testing

@Suite(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set"))
struct CorpusTests {
    @Test func everyFileGivesItsExpectedEntries() throws {
        let records = try Corpus.records("imports/expected.json")
        #expect(records.count >= 69)
        for record in records {
            let name = try #require(record["file"] as? String)
            let path = Corpus.path("imports/\(name)")
            let password = record["password"] as? String
            if let error = record["error"] as? String {
                #expect(failureText { try Import(path) }.contains(error), "\(name)")
                continue
            }
            let contents = try Import(path, password: password)
            let found = try parseJSON(Export.json(contents.inVault()).output) as [[String: Any]]
            // This corpus takes KeePassXC's placeholder for a missing user name as a name. Fob does not.
            let expected = lines(try #require(record["entries"] as? [[String: Any]])).map {
                $0.replacing("|No username|none|", with: "|No username||")
            }
            #expect(lines(found) == expected, "\(name)")
            #expect(contents.causes.sorted() == (record["skipped"] as? [String] ?? []).sorted(), "\(name)")
            #expect(
                contents.parsed.missingPartWarnings.isEmpty == (name != "google/part-missing.txt"), "\(name)")
            if password == nil {
                #expect(
                    try Import(path, format: record["format"] as? String).entries == contents.entries,
                    "\(name)")
            }
        }
    }

    @Test func everyUserFileGivesItsEntriesOrItsMessage() throws {
        let records = try Corpus.records("user-files/expected.json")
        #expect(records.count >= 42)
        for record in records {
            let name = try #require(record["file"] as? String)
            let path = Corpus.path("user-files/\(name)")
            let password = record["password"] as? String
            if let error = record["error"] as? String {
                #expect(failureText { try Import(path, password: password) }.contains(error), "\(name)")
                continue
            }
            let contents = try Import(path, password: password)
            let found = try parseJSON(Export.json(contents.inVault()).output) as [[String: Any]]
            #expect(lines(found) == lines(try #require(record["entries"] as? [[String: Any]])), "\(name)")
            #expect(
                contents.causes == (name == "csv-words-a.csv" ? ["not-a-secret", "not-a-secret"] : []),
                "\(name)")
        }
    }

    private func lines(_ entries: [[String: Any]]) -> [String] {
        let keys = ["type", "issuer", "name", "secret", "algorithm", "digits", "period", "counter", "pin"]
        return entries.map { entry in keys.map { "\(entry[$0] ?? "-")" }.joined(separator: "|") }.sorted()
    }

    @Test func importsAegisIconsAndGroups() throws {
        let entries = try Import(Corpus.path("imports/aegis/plain-motp-yandex-icons.json")).inVault()
        let entry = try #require(entries.first { $0.name == "Username" })
        #expect(entry.tags == ["Group"])
        #expect(entry.icon?.withUnsafeBytes { ImageFormat(of: $0) } == .png)
    }
}
