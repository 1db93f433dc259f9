import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// The PIN and the fingerprint, as Preferences shows them.
@MainActor @Observable package final class QuickUnlockModel {
    /// A change shows here while its passphrase is being asked for, so that a switch does not jump back meanwhile.
    private var choices = QuickUnlock()
    private let controller: VaultController

    private static let roundReopenTimes: [UInt64] = [0, 900, 3600, 28_800, 86_400]

    package init(controller: VaultController) { self.controller = controller }

    /// ``load()`` is due whenever this changes.
    package var version: VaultContents.Version { controller.contents.version }

    package var hasPIN: Bool { choices.pin != nil }

    package var usesFingerprint: Bool { choices.usesFingerprint }

    package var isOn: Bool { choices.isOn }

    package var reopenSeconds: UInt64 { choices.reopenSeconds }

    /// The round times, and the current one if the command line has set another.
    package var reopenTimes: [UInt64] { Set(Self.roundReopenTimes + [reopenSeconds]).sorted() }

    package static func title(ofReopenTime seconds: UInt64) -> String {
        seconds == 0 ? "Off" : TimeFormat.duration(seconds)
    }

    package func load() async {
        if let stored = await controller.performSilently({ try $0.unlock().quickUnlock() }) {
            choices = stored
        }
    }

    package func setPIN() async {
        let isSet = await change("Could Not Set PIN") { session in
            guard let prompter = session.suppliedPrompter else { return }
            try session.setPIN {
                prompter.tell("Use \(PIN.lengths.lowerBound) to \(PIN.lengths.upperBound) digits or letters.")
                return try prompter.askNew(.pin)
            }
        }
        if isSet { controller.toasts.show("PIN set") }
    }

    package func removePIN() async {
        if await change("Could Not Remove PIN", { try $0.removePIN() }) {
            controller.toasts.show("PIN removed")
        }
    }

    package func setUsesFingerprint(_ isOn: Bool) async {
        guard isOn != usesFingerprint else { return }
        choices.usesFingerprint = isOn
        await change("Could Not Save Setting") { try $0.setUsesFingerprint(isOn) }
    }

    package func setReopenTime(_ seconds: UInt64) async {
        guard seconds != reopenSeconds else { return }
        choices.reopenSeconds = seconds
        await change("Could Not Save Setting") { session in
            if seconds > 0 {
                session.prompter?.tell(
                    "The vault’s key will stay in memory for this long after Fob locks by itself.")
            }
            try session.setReopenTime(seconds)
        }
    }

    @discardableResult
    private func change(_ failureTitle: String, _ work: @escaping @Sendable (Session) throws -> Void) async
        -> Bool
    {
        let hasSucceeded = await controller.attempt(failureTitle, work) != nil
        await load()
        return hasSucceeded
    }
}
