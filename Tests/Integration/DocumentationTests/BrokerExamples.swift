import FobBroker
import Foundation
import Testing

/// The code blocks of FobBroker's getting-started article, word for word.
struct BrokerExamples {
    @Test func sendingARequestAndReadingItsReply() throws {
        let clientID = UUID()
        let codeURL = try #require(URL(string: "myvpn://code"))
        let errorURL = try #require(URL(string: "myvpn://error"))
        let cancelURL = try #require(URL(string: "myvpn://cancel"))
        let savedSecret: String? = nil
        var opened: URL?
        func openURL(_ url: URL) { opened = url }

        let request = try FetchCodeRequest(
            clientID: clientID, app: "My VPN", secret: savedSecret,
            success: codeURL, error: errorURL, cancel: cancelURL)
        openURL(try request.asURL())

        let incomingURL = request.replyURL(for: .code("123456", secret: "test"))

        let app = App()
        try app.read(try #require(incomingURL), of: request)
        #expect(opened?.scheme == "fob")
        #expect(app.usedCode == "123456")
        #expect(app.savedSecret == "test")
    }

    private final class App {
        var savedSecret: String?
        var usedCode: String?

        func connect(_ code: String) { usedCode = code }
        func showError(_ message: String) { Issue.record("\(message)") }

        func read(_ incomingURL: URL, of request: FetchCodeRequest) throws {
            switch try request.reply(from: incomingURL) {
            case .code(let code, let newSecret):
                if let newSecret { savedSecret = newSecret }
                connect(code)
            case .failure(let reason, let message):
                if reason == .notApproved { savedSecret = nil }
                showError(message)
            case .cancelled:
                break
            }
        }
    }
}
