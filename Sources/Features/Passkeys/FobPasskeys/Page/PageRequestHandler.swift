import Dispatch
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobWebAuthn

/// Answers the passkey requests that page.js sends, one at a time. It does not depend on any one browser.
@MainActor package final class PageRequestHandler {
    private struct PendingRequest {
        let id: String
        let origin: String
        let cancellation: Cancellation
        let reply: (String) -> Void
    }

    /// The script that supplies `navigator.credentials` in the page's own world.
    package static let script = String(decoding: PackageResources.page_js, as: UTF8.self)

    /// The script with which a bridge waits for its page to be shown, or for the focus on a field.
    package static let waitingScript = String(decoding: PackageResources.waiting_js, as: UTF8.self)

    /// The script with which a browser fetches related origins.
    package static let fetchingScript = String(decoding: PackageResources.fetching_js, as: UTF8.self)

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
    private var hasReportedBlockedFrame = false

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
    ///
    /// - Parameter choice: The ID of what the user chose from the ``PasskeyOffer`` for this request.
    package func receive(
        _ text: String, id: String, from frame: Frame, choice: String? = nil,
        reply: @escaping (String) -> Void
    ) {
        guard let request = Self.parse(text) else { return reply(PageReply.error(OptionReader.tooLarge)) }
        if isTurnedOff(for: frame) { return reply(PageReply.useBrowser) }
        if request["verb"].string == "signal" {
            // A frame that may not sign in may not change the site's passkeys either.
            return reply(frame.isPermitted(to: .get) ? signals.receive(request, from: frame.origin) : "{}")
        }
        guard let operation = PageCeremony.Operation(rawValue: request["verb"].string) else {
            let hasVault = (try? makeCeremony(Cancellation()))?.offered.contains(.vault) ?? false
            return reply(PageReply.status(hasVault: hasVault))
        }
        let isAutofill = request["mediation"].string == "conditional"
        guard frame.isPermitted(to: operation == .create ? .create : .get) else {
            if !offersBrowser, !isAutofill, frame.isCrossOrigin { reportBlockedFrame() }
            // A browser knows the policy where Fob does not.
            return reply(offersBrowser && !frame.isFullyKnown ? PageReply.useBrowser : PageReply.notAllowed)
        }
        if isAutofill, choice == nil {
            guard operation == .get, frame.canWait else { return reply(PageReply.useBrowser) }
            return checkAutofill(request["options"], from: frame, reply: reply)
        }
        guard frame.isInFront else {
            let timeout = request["options"]["timeout"].integer.map { Duration.milliseconds($0) }
            return reply(
                frame.canWait
                    ? PageReply.wait(upTo: ceremonyTimeout(requested: timeout)) : PageReply.useBrowser)
        }
        let isBusyWithOtherSite = pending.map { $0.origin != frame.origin } ?? false
        if offersBrowser, isBusyWithOtherSite { return reply(PageReply.useBrowser) }
        let hasGesture = frame.isActivated || choice != nil
        let lacksNeededGesture = throttle.needsGesture(frame.origin) && !hasGesture
        guard pending == nil, !lacksNeededGesture else { return reply(PageReply.notAllowed) }

        let cancellation = Cancellation()
        pending = PendingRequest(id: id, origin: frame.origin, cancellation: cancellation, reply: reply)
        let pageCeremony = PageCeremony(
            operation: operation, options: request["options"], caller: frame.caller, choice: choice,
            offersBrowser: offersBrowser)
        queue.async { [makeCeremony] in
            pageCeremony.run {
                try makeCeremony(cancellation)
            } completion: { outcome in
                Task { @MainActor in self.finish(cancellation, with: outcome) }
            }
        }
    }

    /// Gives what autofill is to show for a request, or `nil` if Fob does not serve it. The page must not see it.
    ///
    /// This shares no thread with the page's other requests, whose timing would then depend on the vault.
    package func makeOffer(for text: String, from frame: Frame, completion: @escaping (PasskeyOffer?) -> Void)
    {
        guard let request = Self.parse(text), !isTurnedOff(for: frame) else { return completion(nil) }
        let autofill = PageAutofill(
            options: request["options"], caller: frame.caller, makeCeremony: makeCeremony)
        Task { completion(await Cancellation.run { _ in autofill.offer() }) }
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
        hasReportedBlockedFrame = false
    }

    private static func parse(_ text: String) -> JSON? {
        text.utf8.count <= OptionReader.sizeLimit ? try? JSON(parsing: text) : nil
    }

    /// Nothing is kept of an autofill request. Its bridge holds it, and sends it again with the user's choice.
    private func checkAutofill(_ options: JSON, from frame: Frame, reply: @escaping (String) -> Void) {
        let autofill = PageAutofill(options: options, caller: frame.caller, makeCeremony: makeCeremony)
        Task { reply(await Cancellation.run { _ in autofill.reply() }) }
    }

    /// Only a browser that has WebAuthn of its own can do without Fob.
    private func isTurnedOff(for frame: Frame) -> Bool {
        guard offersBrowser, let ceremony = try? makeCeremony(Cancellation()) else { return false }
        return ([frame.origin] + frame.ancestors).contains(where: ceremony.isTurnedOff)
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
    private func reportBlockedFrame() {
        guard !hasReportedBlockedFrame, pending == nil else { return }
        hasReportedBlockedFrame = true
        showNotice(
            DialogRequest(
                .notice, "A Passkey Request Was Blocked",
                "It came from a frame of another site, which may not use passkeys in this page. Sign in on that site's own page instead."
            ))
    }
}
