import Dispatch
import FobLinux
import FobPrompts
import FobSession
import FobText

/// Answers the requests of one browser tab, one at a time. It knows no browser: see page.js for the other end.
@MainActor package final class PageRequestHandler {
    /// What the browser, and not the page, says of the frame that asks.
    package struct Frame: Sendable {
        let origin: String
        /// Those of the frames around it, and last of the tab.
        let ancestors: [String]
        /// Whether the user has just clicked or typed in it.
        let isActivated: Bool
        let isInFront: Bool

        package init(origin: String, ancestors: [String], isActivated: Bool, isInFront: Bool = true) {
            self.isInFront = isInFront
            (self.origin, self.ancestors, self.isActivated) = (origin, ancestors, isActivated)
        }
    }

    /// Supplies `navigator.credentials` in the page's own world.
    package static let script = String(decoding: PackageResources.page_js, as: UTF8.self)

    private let makeCeremony: @Sendable (Cancellation) throws -> VaultCeremony
    private let tell: (DialogRequest) -> Void
    /// A cancelled ceremony may still hold the key for a moment, so the next waits its turn.
    private let queue = DispatchQueue(label: "ceremonies")
    private var current: (id: String, origin: String, cancellation: Cancellation, reply: (String) -> Void)?
    /// Whether the browser has WebAuthn of its own, which gets whatever Fob cannot do and handles security keys.
    private let offersBrowser: Bool
    /// After a refusal or a few aborts, a site needs a gesture for a while, or it could keep a dialog up for ever.
    private var nuisance = (origin: "", strikes: 0, until: 0.0)
    private static let strikeLimit = 3
    private var hasToldOfFrame = false

    package init(
        offersBrowser: Bool = false, tell: @escaping (DialogRequest) -> Void,
        makeCeremony: @escaping @Sendable (Cancellation) throws -> VaultCeremony
    ) {
        (self.offersBrowser, self.tell, self.makeCeremony) = (offersBrowser, tell, makeCeremony)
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
                        "The options are larger than \(ByteSize.formatted(OptionReader.sizeLimit)), the limit."
                    )))
        }
        guard ["create", "get"].contains(json["verb"].string) else {
            return reply(
                (["hasVault": (try? makeCeremony(Cancellation()))?.offered.contains(.vault) == true] as JSON)
                    .text)
        }
        guard frame.ancestors.allSatisfy({ $0 == frame.origin }) else {
            tellOfForeignFrame()
            return reply(Self.refusal)
        }
        guard frame.isInFront, current == nil || current?.origin == frame.origin || !offersBrowser else {
            return reply(Self.leftToBrowser)
        }
        let isNuisance =
            nuisance.origin == frame.origin && nuisance.strikes >= Self.strikeLimit
            && WallClock.uptime < nuisance.until
        guard current == nil, !isNuisance || frame.isActivated else { return reply(Self.refusal) }
        let cancellation = Cancellation()
        current = (id, frame.origin, cancellation, reply)
        queue.async { [makeCeremony, offersBrowser] in
            var session: Session?
            let outcome = Outcome(of: json, from: frame.origin, in: &session, offersBrowser: offersBrowser) {
                try makeCeremony(cancellation)
            }
            Task { @MainActor in self.finish(cancellation, with: outcome, from: frame.origin) }
            // A slow sync folder holds no answer up.
            session?.finish()
        }
    }

    /// For an abort, or a frame that goes away.
    package func cancel(_ id: String) {
        guard let current, current.id == id else { return }
        strike(current.origin, count: 1)
        cancel()
    }

    /// For when the tab shows another document, or none.
    package func reset() {
        cancel()
        hasToldOfFrame = false
    }

    package static let refusal = text(of: WebAuthnError(CancellationError()))

    nonisolated fileprivate static let leftToBrowser = (["useBrowser": true] as JSON).text

    nonisolated fileprivate static func text(of error: WebAuthnError) -> String {
        (["error": error.jsonForPage] as JSON).text
    }

    private func strike(_ origin: String, count: Int) {
        let earlier = nuisance.origin == origin && WallClock.uptime < nuisance.until ? nuisance.strikes : 0
        nuisance = (origin, earlier + count, WallClock.uptime + 10)
    }

    private func cancel() {
        guard let (_, _, cancellation, reply) = current.take() else { return }
        cancellation.cancel()
        reply(Self.refusal)
    }

    private func finish(_ cancellation: Cancellation, with outcome: Outcome, from origin: String) {
        guard current?.cancellation === cancellation else { return }
        if outcome.isRefusal { strike(origin, count: Self.strikeLimit) } else { nuisance.strikes = 0 }
        current.take()?.reply(outcome.text)
        outcome.trouble.map { tell(DialogRequest(.notice, "No Passkey Was Used", $0)) }
    }

    private func tellOfForeignFrame() {
        guard !hasToldOfFrame, current == nil else { return }
        hasToldOfFrame = true
        tell(
            DialogRequest(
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
        of request: JSON, from origin: String, in session: inout Session?, offersBrowser: Bool,
        by makeCeremony: () throws -> VaultCeremony
    ) {
        do {
            var ceremony = try makeCeremony()
            if offersBrowser {
                (ceremony.offersBrowser, ceremony.offered) = (true, ceremony.offered.filter { $0 == .vault })
            }
            session = ceremony.session
            let options = try OptionReader.root(request["options"])
            let credential =
                try request["verb"].string == "create"
                ? ceremony.create(options, origin: origin) : ceremony.get(options, origin: origin)
            text = (["credential": credential] as JSON).text
        } catch let error
            where error is VaultCeremony.UseBrowserInstead
            || offersBrowser && !(error is CancellationError)
                && (session?.suppliedPrompter as? DialogPrompter)?.hasAsked != true
        {
            text = PageRequestHandler.leftToBrowser
        } catch {
            let (failure, prompter) = (WebAuthnError(error), session?.suppliedPrompter as? DialogPrompter)
            (text, isRefusal) = (
                PageRequestHandler.text(of: failure), failure.name == WebAuthnError.notAllowed
            )
            if prompter?.hasAsked == true || isRefusal, prompter?.wasDeclined == false,
                !(error is CancellationError),
                failure != .alreadyRegistered
            {
                trouble = failure.message
            }
        }
    }
}
