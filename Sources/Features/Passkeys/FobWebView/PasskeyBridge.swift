import FobDialogs
import FobGTK
import FobPasskeys
import FobPrompts
import FobSession
import FobText

/// Receives the messages of bridge.js, and passes on those that come from the document in the view.
@MainActor final class PasskeyBridge {
    /// The name of the isolated script world, and of its message handler. bridge.js uses it too.
    private static let world = "fob"

    private let view: WebView
    private let handler: PageRequestHandler
    private let headers = PolicyHeaders()
    private let fetcher: SessionFetcher
    /// The origin of the document in the view, according to WebKit's UI process.
    private var documentOrigin: String?
    /// The frames that wait to hear from their parents, by the word that each has posted. frames.js explains this.
    private var listeners: [String: (String) -> Void] = [:]
    private var offer: (id: String, popover: OfferPopover)?

    init(_ view: WebView, agentAccess: AgentClient.Access) {
        self.view = view
        fetcher = SessionFetcher(sharingSessionOf: view)
        handler = PageRequestHandler { notice in
            showDialog(notice, over: view.widget.window) { _ in }
        } makeCeremony: { cancellation in
            try PasskeyCeremony(until: cancellation, agentAccess: agentAccess) { request in
                await askInDialog(request) { view.widget.window }
            }
        }
    }

    /// Returns `false` if the view's content manager already has a bridge. The view's signal handlers retain this one.
    func install() -> Bool {
        guard view.addMessageHandler(inWorld: Self.world, { self.receive($0, reply: $1) }) else {
            return false
        }
        view.inject(PageRequestHandler.script, world: nil)
        view.inject(PageRequestHandler.waitingScript, world: Self.world)
        for script in [PackageResources.frames_js, PackageResources.bridge_js] {
            view.inject(String(decoding: script, as: UTF8.self), world: Self.world)
        }
        headers.watch(view)
        view.onNewDocument { [self] origin in
            documentOrigin = origin
            handler.reset()
            offer?.popover.close()
            for reply in listeners.values { reply("[]") }
            listeners = [:]
        }
        return true
    }

    private func receive(_ text: String, reply: @escaping (String) -> Void) {
        let message = (try? JSON(parsing: text)) ?? .null
        let id = message["id"].string
        let popover = offer?.id == id ? offer?.popover : nil
        switch message["verb"].string {
        case "request", "show": return receiveRequest(message, id: id, reply: reply)
        case "listen": return listeners.updateValue(reply, forKey: message["word"].string)?("[]") ?? ()
        case "tell": listeners.removeValue(forKey: message["word"].string)?(message["frames"].text)
        case "cancel": handler.cancel(id)
        case "move": popover?.point(at: message["field"])
        case "focus": popover?.focus()
        case "hide": popover?.close()
        default: break
        }
        reply("{}")
    }

    private func receiveRequest(_ message: JSON, id: String, reply: @escaping (String) -> Void) {
        // A page that the user has left can still send messages after the next one is in the view.
        let isFromCurrentDocument = message["top"].string == documentOrigin
        let isSecure = message["isSecure"].isTrue && !view.hasCertificateErrors
        guard isFromCurrentDocument, isSecure else { return reply(PageRequestHandler.notAllowedReply) }

        let frames = message["frames"].items.map {
            $0.merging(["header": headers.header(ofDocumentAt: $0["address"].string)])
        }
        let frame = PageRequestHandler.Frame(
            message.merging(["frames": frames]),
            lookUp: RelatedOriginsLookUp { [fetcher] in fetcher.fetch($0, $1) })
        if message["verb"].string == "show" {
            showOffer(message, id: id, from: frame, reply: reply)
        } else {
            handler.receive(message["request"].string, id: id, from: frame, reply: reply)
        }
    }

    private func showOffer(
        _ message: JSON, id: String, from frame: PageRequestHandler.Frame, reply: @escaping (String) -> Void
    ) {
        offer?.popover.close()
        let request = message["request"].string
        let containers = message["frames"].items.map { $0["child"] }
        let popover = OfferPopover(over: view, inFramesAt: containers) { [handler] outcome in
            switch outcome {
            case .chosen(let choice):
                handler.receive(request, id: id, from: frame, choice: choice, reply: reply)
            case .dismissed: reply((["isDismissed": true] as JSON).text)
            case .closed: reply("{}")
            }
        }
        offer = (id, popover)
        popover.point(at: message["field"])
        handler.makeOffer(for: request, from: frame) { popover.fill(with: $0) }
    }
}
