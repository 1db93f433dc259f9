import FobLinux
import FobTestSupport
import Testing

struct FormatDocumentTests {
    /// A rename that reaches into a string would still pass every test that writes a field and reads it back.
    @Test func everyStoredNameInTheFormatsTablesIsInTheSources() throws {
        let rows = try (repository / "docs/vault-format.md").text().split(separator: "\n").filter {
            $0.hasPrefix("| `")
        }
        let names = rows.flatMap { $0.split(separator: "|")[0].matches(of: /`([^`]+)`/).map(\.1) }
        try #require(names.count > 30)
        let files = try Module.all(in: "Sources/Vault", "Sources/Features").flatMap { try $0.swiftFiles() }
        let textsBetweenQuotes = Set(
            try files.flatMap { try $0.text().utf8.split(separator: UInt8(ascii: "\"")).map(Array.init) })
        #expect(names.filter { !textsBetweenQuotes.contains(Array($0.utf8)) } == [])
    }
}
