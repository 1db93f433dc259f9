import FobExtension
import FobLinux
import FobPasskeys
import FobPrompts
import FobText

/// Answers the extension's messages. Each reply has the ID of its request.
@MainActor final class NativeMessagingHost {
    private struct PendingCodeRequest {
        let id: String
        let cancellation: Cancellation
    }

    /// All tabs share one handler, so that there is one dialog at a time.
    private let passkeyHandler = PageRequestHandler(offersBrowser: true) { notice in
        try? notice.showInAppWithoutWaiting()
    } makeCeremony: { cancellation in
        try PasskeyCeremony(
            session: makeSession(until: cancellation), until: cancellation)
    }
    private var pendingCodeRequest: PendingCodeRequest?
    /// What waits for each document that the extension is fetching, by ID.
    private var pendingFetches: [String: (JSON) -> Void] = [:]
    private var fetchCount = 0

    func receive(_ message: JSON) {
        let id = String(message["id"].string.prefix(100))
        let reply = { @Sendable (text: String) in
            _ = try? NativeMessage.write(["id": id, "reply": text], to: .standardOutput)
        }
        switch message["verb"].string {
        case "cancel":
            cancel(id)
        case "frame":
            let choice = message.has("choice") ? message["choice"].string : nil
            passkeyHandler.receive(
                message["request"].string, id: id, from: frame(of: message), choice: choice, reply: reply)
        case "offer":
            passkeyHandler.makeOffer(for: message["request"].string, from: frame(of: message)) {
                reply($0?.json.text ?? "{}")
            }
        case "fetched":
            pendingFetches.removeValue(forKey: id)?(message["response"])
        case "page":
            // This is from release 0.1.0's extension, which passes on no request from a frame within another origin.
            let frame = PageRequestHandler.Frame(
                origin: message["origin"].string, ancestors: [], isActivated: message["isActivated"].isTrue,
                isInFront: message["isInFront"].isTrue)
            passkeyHandler.receive(message["request"].string, id: id, from: frame, reply: reply)
        case "hello":
            BrowserContact.record(greeting: message, environment: .current)
            reply("{}")
        default:
            startCodeRequest(message, id: id, reply: reply)
        }
    }

    func cancelAll() {
        passkeyHandler.reset()
        pendingCodeRequest?.cancellation.cancel()
    }

    private func frame(of message: JSON) -> PageRequestHandler.Frame {
        let lookUp = RelatedOriginsLookUp { [self] url, completion in
            fetchCount += 1
            let id = "fetch \(fetchCount)"
            pendingFetches[id] = completion
            _ = try? NativeMessage.write(["id": id, "fetch": url], to: .standardOutput)
        }
        return PageRequestHandler.Frame(message, lookUp: lookUp)
    }

    private func cancel(_ id: String) {
        if let pendingCodeRequest, pendingCodeRequest.id == id {
            pendingCodeRequest.cancellation.cancel()
        } else {
            passkeyHandler.cancel(id)
        }
    }

    private func startCodeRequest(_ message: JSON, id: String, reply: @escaping @Sendable (String) -> Void) {
        guard let verb = CodeRequest.Verb(rawValue: message["verb"].string) else {
            return reply(Self.errorReply("Fob does not understand that message."))
        }
        guard pendingCodeRequest == nil else { return reply(Self.errorReply("Answer Fob's dialog first.")) }
        let request = CodeRequest(verb: verb, message: message, cancellation: Cancellation())
        pendingCodeRequest = PendingCodeRequest(id: id, cancellation: request.cancellation)
        runOnNewThread {
            let answer = request.answer()
            Task { @MainActor in
                self.pendingCodeRequest = nil
                reply(answer.text)
            }
        }
    }

    private static func errorReply(_ message: String) -> String { (["error": message] as JSON).text }
}
