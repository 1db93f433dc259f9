import Dispatch
import FobLinux
import FobSession
import FobText
import FobVault
import FobWebAuthn

/// Takes the signals that pages send about their passkeys.
///
/// The reply depends only on the request and its origin. The vault is read afterward, on another queue and without any
/// dialog, so a page learns nothing from the reply, from its timing or from losing the focus.
@MainActor package final class SignalReceiver {
    /// A page that renamed a passkey in a loop would otherwise keep the vault and its sync folder busy.
    private static let limitPerMinute = 20

    private let makeCeremony: @Sendable (Cancellation) throws -> PasskeyCeremony
    private let uptime: () -> Double
    private let queue = DispatchQueue(label: "signals", qos: .utility)
    private var recent: [(rpID: String, uptime: Double)] = []

    package init(
        uptime: @escaping () -> Double,
        makeCeremony: @escaping @Sendable (Cancellation) throws -> PasskeyCeremony
    ) {
        self.uptime = uptime
        self.makeCeremony = makeCeremony
    }

    /// Returns the reply for the page.
    package func receive(_ request: JSON, from origin: String) -> String {
        do {
            let signal = try CredentialSignal(
                method: request["method"].string, .root(request["options"]), origin: origin)
            let informedAt = (UnixTime(request["informedAt"].string) ?? 0) / 1000
            if admits(signal.relyingPartyID) {
                queue.async { [makeCeremony] in
                    try? Self.follow(signal, informedAt: informedAt, in: makeCeremony(Cancellation()))
                }
            }
            return "{}"
        } catch {
            return PageReply.error(WebAuthnError(error))
        }
    }

    /// Blocks until the vault has followed every signal so far.
    package func waitUntilFollowed() { queue.sync {} }

    private func admits(_ rpID: String) -> Bool {
        let now = uptime()
        recent.removeAll { now - $0.uptime >= 60 }
        guard recent.count(where: { $0.rpID == rpID }) < Self.limitPerMinute else { return false }
        recent.append((rpID, now))
        return true
    }

    /// A locked vault misses the signal. Keeping it for later would put the site's name in a plain file, and sites
    /// send their signals again at the next sign-in. A signal also does not keep the vault from locking.
    private nonisolated static func follow(
        _ signal: CredentialSignal, informedAt: UnixTime, in ceremony: PasskeyCeremony
    ) throws {
        guard ceremony.offered.contains(.vault), try !ceremony.session.isLocked() else { return }
        try ceremony.session.unlock(restartingIdleTimer: false).follow(signal, informedAt: informedAt)
        ceremony.session.finish()
    }
}
