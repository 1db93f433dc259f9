import FobAuth0
import FobBroker
import FobOTP
import Foundation
import Testing

struct DocumentationTests {
    private static let folder = URL(filePath: #filePath).deletingLastPathComponent()
    private static let root = folder.appending(path: "../../..").standardized

    private func texts(under name: String, endingIn suffix: String) throws -> [(url: URL, text: String)] {
        try FileManager.default.subpathsOfDirectory(atPath: Self.root.appending(path: name).path)
            .filter { $0.hasSuffix(suffix) }.map { Self.root.appending(path: "\(name)/\($0)") }
            .map { ($0, try String(contentsOf: $0, encoding: .utf8)) }
    }

    @Test func everySwiftExampleIsCompiled() throws {
        func squeezed(_ code: String) -> String {
            code.replacing("///", with: "").filter { !$0.isWhitespace }
        }
        let compiled = squeezed(
            try texts(under: "Tests/Integration/DocumentationTests", endingIn: "Examples.swift").map(\.text)
                .joined())
        let examples = try
            (texts(under: "docs", endingIn: ".md") + texts(under: "Sources", endingIn: ".md")
            + texts(under: "Sources", endingIn: ".swift"))
            .flatMap { $0.text.components(separatedBy: "```swift\n").dropFirst() }
            .map { $0.components(separatedBy: "```")[0] }
        #expect(examples.count >= 14)
        for example in examples { #expect(compiled.contains(squeezed(example)), "\(example)") }
    }

    @Test func everyLinkInTheDocsLeadsSomewhere() throws {
        let topPages = try ["README.md", "CHANGELOG.md", "SECURITY.md"].map { name in
            let url = Self.root.appending(path: name)
            return (url: url, text: try String(contentsOf: url, encoding: .utf8))
        }
        for (url, text) in try texts(under: "docs", endingIn: ".md") + topPages {
            for link in text.matches(of: /\]\(([^):#]*)(?:#([^)]+))?\)/) {
                let target = link.1.isEmpty ? url : url.deletingLastPathComponent().appending(path: link.1)
                let place: Comment = "\(String(link.0)) in \(url.lastPathComponent)"
                #expect(FileManager.default.fileExists(atPath: target.path), place)
                if let anchor = link.2 { #expect(try anchors(in: target).contains(String(anchor)), place) }
            }
        }
    }

    /// The anchors that GitHub gives to a page's headings.
    private func anchors(in page: URL) throws -> [String] {
        try String(contentsOf: page, encoding: .utf8).split(separator: "\n").filter { $0.hasPrefix("#") }.map
        {
            $0.drop { $0 == "#" || $0 == " " }.lowercased().replacing(" ", with: "-")
                .filter { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
        }
    }

    @Test func theCodeExamplesGiveOathtoolsCode() throws {
        #expect(try [Examples.codeFromLink(), Examples.codeFromKey()] == ["324550", "324550"])
    }

    @Test func theServerExamplesAcceptTheEnrolledCode() throws {
        let generator = try OTPAuthURI(parsing: Examples.enroll()).generator
        var step: UInt64?
        try Examples.check(generator.code(at: 90), by: generator, at: 90, storedStep: &step)
        #expect(step == 3)
    }

    @Test func theBrokerExampleReadsAReply() throws {
        var received: [String?] = []
        try Examples.fetchCode(
            id: FetchCodeRequest.newClientID(), savedSecret: nil, open: { #expect($0.hasPrefix("fob://")) },
            url: "myvpn://code?code=123456&client_secret=abc"
        ) { received = [$0, $1] }
        #expect(received == ["123456", "abc"])
    }

    @Test func printingAReplyOrAStepShowsNoSecret() {
        var text = ""
        for value in [
            FetchCodeReply.code("secret", secret: "secret"), Enrolment.Step.saveRecoveryCode("secret"),
        ] as [Any] {
            print(value, to: &text)
            dump(value, to: &text)
        }
        #expect(!text.contains("secret"))
    }
}
