import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobUnicode
import Foundation
import Testing

struct TextTests {
    @Test(arguments: [
        ("Bücher", "bucher"), ("Bu\u{308}cher", "bucher"), ("STRAßE", "strasse"), ("ＡＢＣ", "abc"),
        ("İstanbul", "istanbul"),
        ("Łódź Ørsted", "lodz orsted"), ("Яндекс", "яндекс"), ("a\u{200B}b", "ab"),
    ])
    func foldsCaseAndAccents(text: String, folded: String) { #expect(text.searchFolded == folded) }

    @Test func spellsOutWhatCouldSteerATerminal() {
        #expect(
            "a\u{1B}[2J\u{9B}\n\u{202E}\u{2066}\u{2028}".escapingControlCharacters
                == #"a\u{1b}[2J\u{9b}\u{a}\u{202e}\u{2066}\u{2028}"#)
        for text in ["日本語", "👩‍💻", "می\u{200C}خواهم", "שלום"] {
            #expect(text.escapingControlCharacters == text)
        }
    }

    @Test(arguments: [String.Encoding.utf8, .utf16, .utf16LittleEndian, .utf16BigEndian, .windowsCP1252])
    func readsAFirstLineHoweverItWasSaved(encoding: String.Encoding) throws {
        let bytes = try #require("pä€s s \r\nsecond".data(using: encoding))
        #expect(TextFile.firstLine(Secret(bytes)).revealText() == "pä€s s ")
    }

    @Test func dropsAByteOrderMark() { #expect(TextFile.utf8(Secret("\u{FEFF}a".utf8)) == Secret("a".utf8)) }

    @Test func writesJSONThatOthersReadAndTerminalsIgnore() throws {
        var random = SeededRandom(4)
        let texts = (0..<300).map { _ in "a" + random.awkwardText() } + ["\0\u{7F}\u{1D173}"]
        let json = texts.map { ["text": $0, "none": nil, "big": UInt64.max] as JSON }.json.text
        #expect(try (parseJSON(json) as [[String: Any]]).map { $0["text"] as? String } == texts)
        #expect(!json.unicodeScalars.contains { $0.isControlOrFormat && $0 != "\n" })
        #expect(json.contains(#""none": null, "big": 18446744073709551615"#))
    }

    @Test func writesBase64AsFoundationDoes() {
        var random = SeededRandom(5)
        for bytes in (0..<100).map({ _ in random.bytes(0...20) }) {
            #expect(Base64.encode(bytes) == Data(bytes).base64EncodedString())
        }
    }

    @Test(arguments: [
        "1700000000", "@1700000000", "2023-11-14T22:13:20Z", "2023-11-14 22:13:20.999z", "20231114T221320Z",
        "2023-11-15T03:43:20+05:30", "2023-11-14T17:13:20-0500", "2023-11-14T23:13:20+01",
    ])
    func readsTimes(text: String) { #expect(TimeFormat.parse(text) == 1_700_000_000) }

    @Test(arguments: [
        "", "-1", "1700000000000", "2023-02-30", "2023-13-01", "2023-11-14T25:00Z", "1969-12-31T00:00Z",
        "2023-11-14T1", "now",
    ])
    func refusesWhatIsNoTime(text: String) { #expect(TimeFormat.parse(text) == nil) }

    @Test func formatsDatesForPeople() throws {
        let now = try #require(TimeFormat.parse("2026-12-05T09:03"))
        #expect(TimeFormat.dateAndTime(now) == "Dec 5, 2026 at 09:03")
        let times = ["2026-12-03T23:59", "2026-12-04T00:00", "2026-12-05T23:59", "2026-12-06T00:00"]
        #expect(
            times.compactMap(TimeFormat.parse).map { TimeFormat.day($0, relativeTo: now) } == [
                "Dec 3, 2026", "Yesterday", "Today", "Tomorrow",
            ])
    }

    @Test func formatsDurationsAndCounts() {
        #expect(
            [0, 45, 120, 150, 5400, 259_200].map(TimeFormat.duration) == [
                "0 s", "45 s", "2 min", "2 min 30 s", "1 h 30 min", "3 days",
            ])
        #expect(["90", "15m", "2 h", "x", "1y"].map(TimeFormat.parseDuration) == [90, 900, 7200, nil, nil])
        #expect(20_000.withThousandsSeparators == "20,000")
        #expect([0, 1, 2].map { plural($0, one: "one", other: "other") } == ["other", "one", "other"])
    }
}
