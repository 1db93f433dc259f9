import Dispatch
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobWebAuthn

/// Answers the passkey requests that page.js sends, one at a time. It does not depend on any one browser.
@MainActor package final class PageRequestHandler {
    /// The frame that sent a request. These facts come from the browser, because a page could lie about them.
    package struct Frame: Sendable {
        let origin: String
        /// The origins of the enclosing frames, the top one last.
        let ancestors: [String]
        /// Whether the user has just clicked or typed in the frame.
        let isActivated: Bool
        /// Whether the frame's tab is the active one.
        let isInFront: Bool

        package init(origin: String, ancestors: [String], isActivated: Bool, isInFront: Bool = true) {
            self.origin = origin
            self.ancestors = ancestors
            self.isActivated = isActivated
            self.isInFront = isInFront
        }
    }

    private struct PendingRequest {
        let id: String
        let origin: String
        let cancellation: Cancellation
        let reply: (String) -> Void
    }

    /// The script that supplies `navigator.credentials` in the page's own world.
    package static let script = String(decoding: PackageResources.page_js, as: UTF8.self)

    /// The reply that makes a request fail with `NotAllowedError`.
    package static let notAllowedReply = PageReply.notAllowed

    private let makeCeremony: @Sendable (Cancellation) throws -> PasskeyCeremony
    private let showNotice: (DialogRequest) -> Void
    /// Whether the browser has WebAuthn of its own, which then handles security keys and whatever Fob cannot do.
    private let offersBrowser: Bool
    /// The queue is serial, because a canceled ceremony may still hold the security key for a moment.
    private let queue = DispatchQueue(label: "ceremonies")
    private var pending: PendingRequest?
    private var throttle: OriginThrottle
    private let signals: SignalReceiver
    private var hasReportedCrossOriginFrame = false

    package init(
        offersBrowser: Bool = false, uptime: @escaping () -> Double = { WallClock.uptime },
        showNotice: @escaping (DialogRequest) -> Void,
        makeCeremony: @escaping @Sendable (Cancellation) throws -> PasskeyCeremony
    ) {
        self.offersBrowser = offersBrowser
        throttle = OriginThrottle(uptime: uptime)
        signals = SignalReceiver(uptime: uptime, makeCeremony: makeCeremony)
        self.showNotice = showNotice
        self.makeCeremony = makeCeremony
    }

    /// Handles whatever text a page sent, and calls `reply` exactly once.
    package func receive(_ text: String, id: String, from frame: Frame, reply: @escaping (String) -> Void) {
        guard text.utf8.count <= OptionReader.sizeLimit, let request = try? JSON(parsing: text) else {
            return reply(PageReply.error(OptionReader.tooLarge))
        }
        if request["verb"].string == "signal" { return reply(signals.receive(request, from: frame.origin)) }
        guard let operation = PageCeremony.Operation(rawValue: request["verb"].string) else {
            let hasVault = (try? makeCeremony(Cancellation()))?.offered.contains(.vault) ?? false
            return reply(PageReply.status(hasVault: hasVault))
        }
        let isSameOriginWithAncestors = frame.ancestors.allSatisfy { $0 == frame.origin }
        guard isSameOriginWithAncestors else {
            reportCrossOriginFrame()
            return reply(PageReply.notAllowed)
        }
        let isBusyWithOtherSite = pending.map { $0.origin != frame.origin } ?? false
        let mustLeaveToBrowser = !frame.isInFront || (offersBrowser && isBusyWithOtherSite)
        if mustLeaveToBrowser { return reply(PageReply.useBrowser) }
        let lacksNeededGesture = throttle.needsGesture(frame.origin) && !frame.isActivated
        guard pending == nil, !lacksNeededGesture else { return reply(PageReply.notAllowed) }

        let cancellation = Cancellation()
        pending = PendingRequest(id: id, origin: frame.origin, cancellation: cancellation, reply: reply)
        let pageCeremony = PageCeremony(
            operation: operation, options: request["options"], origin: frame.origin,
            offersBrowser: offersBrowser)
        queue.async { [makeCeremony] in
            pageCeremony.run {
                try makeCeremony(cancellation)
            } completion: { outcome in
                Task { @MainActor in self.finish(cancellation, with: outcome) }
            }
        }
    }

    /// Cancels a request that the page aborted, or whose frame has gone.
    package func cancel(_ id: String) {
        guard let pending, pending.id == id else { return }
        throttle.recordAbort(by: pending.origin)
        cancelPending()
    }

    /// Cancels any request, because the tab now shows another document or none.
    package func reset() {
        cancelPending()
        hasReportedCrossOriginFrame = false
    }

    private func cancelPending() {
        guard let request = pending.take() else { return }
        request.cancellation.cancel()
        request.reply(PageReply.notAllowed)
    }

    private func finish(_ cancellation: Cancellation, with outcome: PageCeremony.Outcome) {
        // A request that was canceled has had its reply.
        guard let request = pending, request.cancellation === cancellation else { return }
        pending = nil
        if outcome.wasDenied { throttle.recordDenial(of: request.origin) }
        // Other errors leave the strikes as they are, because a page can cause those without the user.
        if outcome.hasSucceeded { throttle.reset() }
        request.reply(outcome.reply)
        if let notice = outcome.notice { showNotice(DialogRequest(.notice, "No Passkey Was Used", notice)) }
    }

    /// The notice appears once for each document, so that a frame cannot flood the user with dialogs.
    private func reportCrossOriginFrame() {
        guard !hasReportedCrossOriginFrame, pending == nil else { return }
        hasReportedCrossOriginFrame = true
        showNotice(
            DialogRequest(
                .notice, "A Passkey Request Was Blocked",
                "It came from a frame of another site within this page. Sign in on that site's own page instead."
            ))
    }
}
