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
    /// The origin of the document in the view, according to WebKit's UI process.
    private var documentOrigin: String?

    init(_ view: WebView, agentAccess: AgentClient.Access) {
        self.view = view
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
        view.inject(String(decoding: PackageResources.bridge_js, as: UTF8.self), world: Self.world)
        view.onNewDocument { origin in
            self.documentOrigin = origin
            self.handler.reset()
        }
        return true
    }

    private func receive(_ text: String, reply: @escaping (String) -> Void) {
        let message = (try? JSON(parsing: text)) ?? .null
        guard !message.has("cancel") else {
            handler.cancel(message["cancel"].string)
            return reply("")
        }
        let frameOrigin = message["origin"].string
        let ancestors = message["ancestors"].items.map(\.string)
        // A page that the user has left can still send messages after the next one is in the view.
        let isFromCurrentDocument = (ancestors.last ?? frameOrigin) == documentOrigin
        let isSecure = message["isSecure"].isTrue && !view.hasCertificateErrors
        guard isFromCurrentDocument, isSecure else { return reply(PageRequestHandler.notAllowedReply) }

        let frame = PageRequestHandler.Frame(
            origin: frameOrigin, ancestors: ancestors, isActivated: message["isActivated"].isTrue)
        handler.receive(message["request"].string, id: message["id"].string, from: frame, reply: reply)
    }
}
