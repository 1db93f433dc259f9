import FobOTP
import FobTestSupport
import FobText
import FobUnicode
import Testing

/// Release 0.1.0 parsed these by hand. What it accepted must still be accepted, and must mean the same, because
/// grants store URLs and a passphrase file's text becomes a key.
struct FirstReleaseTests {
    private var random = SeededRandom(20)

    private mutating func text(from pieces: [String], count: ClosedRange<Int>) -> String {
        (0..<Int.random(in: count, using: &random)).compactMap { _ in pieces.randomElement(using: &random) }
            .joined()
    }

    private mutating func awkwardURL() -> String {
        let schemes = ["http", "HTTPS", "my-app", "a+b.c", "x1", "1x", "", "é", "a_b"]
        let hosts = [
            "example", ".", "COM", "localhost", "127.0.0.1", "[::1]", "[", "]", "[::ffff:1.2.3.4]", "[zz]",
            "_", "-",
            "xn--bcher-kva", "xn--", "ü", "@", "%41", "\\", " ", "0x7f", ":",
        ]
        let ports = ["", "", "", ":80", ":443", ":0", ":0080", ":65535", ":65536", ":", ":+1", ":1a"]
        let tails = [
            "/", "a", "..", "%41", "%", "[", " ", "é", "\u{301}", "?", "=", "&", "+", "#", ":", "@", "\t",
        ]
        return text(from: schemes, count: 1...1)
            + text(from: ["://", "://", "://", ":", ":/", "//"], count: 1...1)
            + text(from: hosts, count: 0...3) + text(from: ports, count: 1...1)
            + text(from: tails, count: 0...6)
    }

    @Test mutating func urlsAreReadAsBefore() {
        let added = [(name: "code", value: "1 2+3&")]
        var acceptedCount = 0
        var differing: [String] = []
        for text in (0..<20_000).map({ _ in awkwardURL() }) {
            let old = FirstReleaseURL(text).map {
                [
                    $0.origin, $0.path, $0.query, $0.fragment, $0.text(), $0.text(adding: added),
                    "\($0.parameters)",
                ]
                    + ["\($0.isWeb) \($0.isLoopback) \($0.isSecure)"]
            }
            let new = StrictURL(text).map {
                [
                    $0.origin, $0.path, $0.query, $0.fragment, $0.text(), $0.text(adding: added),
                    "\($0.parameters)",
                ]
                    + ["\($0.isWeb) \($0.isLoopback) \($0.isSecureContext)"]
            }
            if old != nil { acceptedCount += 1 }
            if old != new { differing.append(text) }
        }
        #expect(acceptedCount > 2_000)
        #expect(Array(differing.sorted { $0.count < $1.count }.prefix(20)) == [])
    }

    @Test mutating func base64IsReadAsBefore() {
        let pieces = ["A", "z", "9", "QUJD", "+", "/", "-", "_", "=", " ", "\r\n", "\0", "*", "é"]
        for text in (0..<5_000).map({ _ in self.text(from: pieces, count: 0...9) }) {
            #expect(Base64.decode(text) == FirstReleaseBase64.decode(text), "\(text)")
            #expect(Base64.decodeFromURL(text) == FirstReleaseBase64.decodeFromURL(text), "\(text)")
        }
    }

    @Test mutating func textFilesAreReadAsBefore() {
        let starts: [[UInt8]] = [
            [], [0xEF, 0xBB, 0xBF], [0xFF, 0xFE], [0xFE, 0xFF], [65, 0, 66, 0], [0, 65, 0, 66],
        ]
        let everyByte = (0...255).map { [UInt8(ascii: "a"), $0] }
        let long = [UInt8](repeating: 0xE9, count: 10_000) + [0x81, 0x80]
        let files = starts.flatMap { start in (0..<200).map { _ in start + random.bytes(0...12) } }
        for bytes in files + everyByte + [long] {
            #expect(
                TextFile.utf8(Secret(bytes)) == FirstReleaseTextFile.utf8(Secret(bytes)),
                "\(bytes.prefix(16))")
        }
    }
}
