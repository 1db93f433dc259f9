import Dispatch
import FobSession
import FobSupport

/// Answers the requests of one browser tab, one at a time. It knows no browser: see page.js for the other end.
@MainActor package final class PageSession {
    /// What the browser, and not the page, says of the frame that asks.
    package struct Frame: Sendable {
        let origin: String
        /// Those of the frames around it, and last of the tab.
        let ancestors: [String]
        /// Whether the user has just clicked or typed in it.
        let isActivated: Bool

        package init(origin: String, ancestors: [String], isActivated: Bool) {
            (self.origin, self.ancestors, self.isActivated) = (origin, ancestors, isActivated)
        }
    }

    /// Supplies `navigator.credentials` in the page's own world.
    package static let script = String(decoding: PackageResources.page_js, as: UTF8.self)

    private let makeCeremony: @Sendable (Cancellation) throws -> Ceremony
    private let tell: (Question) -> Void
    /// A cancelled ceremony may still hold the key for a moment, so the next waits its turn.
    private let queue = DispatchQueue(label: "ceremonies")
    private var current: (id: String, cancellation: Cancellation, reply: (String) -> Void)?
    /// It needs a gesture to ask again, or a page could keep a dialog up for ever.
    private var refusedOrigin: String?
    private var hasToldOfFrame = false

    package init(
        tell: @escaping (Question) -> Void,
        makeCeremony: @escaping @Sendable (Cancellation) throws -> Ceremony
    ) {
        (self.tell, self.makeCeremony) = (tell, makeCeremony)
    }

    /// Calls `reply` exactly once.
    ///
    /// - Parameter request: Whatever the page sent.
    package func receive(_ request: String, id: String, from frame: Frame, reply: @escaping (String) -> Void)
    {
        guard request.utf8.count <= OptionReader.sizeLimit, let json = try? JSON(parsing: request) else {
            return reply(
                Self.text(
                    of: WebAuthnError.type(
                        "The options are larger than \(ByteSize.text(OptionReader.sizeLimit)), the limit.")))
        }
        guard ["create", "get"].contains(json["verb"].string) else {
            return reply(
                (["hasVault": (try? makeCeremony(Cancellation()))?.places.contains(.vault) == true] as JSON)
                    .text)
        }
        guard frame.ancestors.allSatisfy({ $0 == frame.origin }) else {
            tellOfForeignFrame()
            return reply(Self.refusal)
        }
        guard current == nil, frame.origin != refusedOrigin || frame.isActivated else {
            return reply(Self.refusal)
        }
        let cancellation = Cancellation()
        current = (id, cancellation, reply)
        queue.async { [makeCeremony] in
            var session: Session?
            let outcome = Outcome(of: json, from: frame.origin, in: &session) {
                try makeCeremony(cancellation)
            }
            Task { @MainActor in self.finish(cancellation, with: outcome, from: frame.origin) }
            // A slow sync folder holds no answer up.
            session?.finish()
        }
    }

    /// For an abort, or a frame that goes away.
    package func cancel(_ id: String) { if current?.id == id { cancel() } }

    /// For when the tab shows another document, or none.
    package func reset() {
        cancel()
        hasToldOfFrame = false
    }

    package static let refusal = text(of: WebAuthnError(CancellationError()))

    nonisolated fileprivate static func text(of error: WebAuthnError) -> String {
        (["error": error.jsonForPage] as JSON).text
    }

    private func cancel() {
        guard let (_, cancellation, reply) = current.take() else { return }
        cancellation.cancel()
        reply(Self.refusal)
    }

    private func finish(_ cancellation: Cancellation, with outcome: Outcome, from origin: String) {
        guard current?.cancellation === cancellation else { return }
        refusedOrigin = outcome.isRefusal ? origin : nil
        current.take()?.reply(outcome.text)
        outcome.trouble.map { tell(Question(.notice, "No Passkey Was Used", $0)) }
    }

    private func tellOfForeignFrame() {
        guard !hasToldOfFrame, current == nil else { return }
        hasToldOfFrame = true
        tell(
            Question(
                .notice, "A Passkey Request Was Refused",
                "It came from a frame of another site within this page. Sign in on that site's own page instead."
            ))
    }
}

/// How a page's ceremony ended.
private struct Outcome {
    var text = ""
    var isRefusal = false
    /// What the user is told, and the page is not.
    var trouble: String?

    init(
        of request: JSON, from origin: String, in session: inout Session?,
        by makeCeremony: () throws -> Ceremony
    ) {
        do {
            let ceremony = try makeCeremony()
            session = ceremony.session
            let options = try OptionReader.root(request["options"])
            let credential =
                try request["verb"].string == "create"
                ? ceremony.create(options, origin: origin) : ceremony.get(options, origin: origin)
            text = (["credential": credential] as JSON).text
        } catch is Ceremony.LeftToBrowser {
            text = (["useBrowser": true] as JSON).text
        } catch {
            let (failure, prompter) = (WebAuthnError(error), session?.user as? DialogPrompter)
            (text, isRefusal) = (PageSession.text(of: failure), failure.name == WebAuthnError.notAllowed)
            if prompter?.hasAsked == true, prompter?.wasDeclined == false, !(error is CancellationError),
                failure != .alreadyRegistered
            {
                trouble = failure.message
            }
        }
    }
}
