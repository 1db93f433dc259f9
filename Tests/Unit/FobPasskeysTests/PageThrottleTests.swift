import FobPasskeys
import FobWebAuthn
import Testing

@MainActor struct PageThrottleTests {
    private let request = #"{"verb": "get", "options": {}}"#
    private let frame = PageRequestHandler.Frame(
        origin: "https://example.com", ancestors: [], isActivated: false)
    /// Every ceremony of this handler fails as it would for malformed options.
    private let handler = PageRequestHandler(
        uptime: { 0 }, showNotice: { _ in }, makeCeremony: { _ in throw OptionReader.tooLarge })

    private func requestAndAbort() {
        handler.receive(request, id: "1", from: frame) { _ in }
        handler.cancel("1")
    }

    private func reply() async -> String {
        await withCheckedContinuation { continuation in
            handler.receive(request, id: "2", from: frame) { continuation.resume(returning: $0) }
        }
    }

    @Test func aMalformedRequestDoesNotWipeOutASitesAborts() async {
        requestAndAbort()
        requestAndAbort()
        #expect(await reply() != PageRequestHandler.notAllowedReply)
        requestAndAbort()
        #expect(await reply() == PageRequestHandler.notAllowedReply)
    }
}
