import FobLinux
import FobMaintenance
import FobMirrorState
import FobSession
import FobText
import Observation

/// Warns when secrets are at risk of being lost, using the doctor's checks of backups and sync, or when the
/// phone no longer gets them.
@MainActor @Observable package final class SafetyModel {
    /// The view runs the checks again whenever this value changes.
    package struct CheckTrigger: Equatable {
        let version: VaultContents.Version
        let device: DeviceState
        let isFocused: Bool
        let retryNumber: UInt64?
    }

    package private(set) var diagnostics: [Diagnostic] = []
    private var dismissed: [Diagnostic] = []
    private let controller: VaultController
    private let checkQueue = SerialTaskQueue()

    /// Some people keep their vault on one disk on purpose, so that warning returns monthly and not at each unlock.
    private static let oneDiskDismissal = "one-disk-dismissed"
    private static let oneDiskInterval: UInt64 = 30 * 86_400
    private static let secondsBetweenRetries: UInt64 = 10

    init(controller: VaultController) { self.controller = controller }

    package var checkTrigger: CheckTrigger {
        // Nothing announces that a sync folder is back, so a problem with it is checked again and again.
        let hasSyncProblem = diagnostics.contains { $0.check == Diagnostic.Check.sync }
        return CheckTrigger(
            version: controller.contents.version, device: controller.device, isFocused: controller.isFocused,
            retryNumber: hasSyncProblem ? controller.now / Self.secondsBetweenRetries : nil)
    }

    /// The most serious diagnostic, which is shown above the codes.
    package var warning: Diagnostic? {
        let shown = diagnostics.filter { diagnostic in
            let hasOwnBanner = diagnostic.check == Diagnostic.Check.sync && controller.contents.isSyncPaused
            let isSnoozed = diagnostic.check == Diagnostic.Check.copies && isOneDiskDismissed
            return !hasOwnBanner && !isSnoozed && !dismissed.contains(diagnostic)
        }
        return shown.first { $0.status == .problem } ?? shown.first
    }

    package func check() async {
        await checkQueue.enqueue { [self] in
            let found = await controller.performSilently { session in
                try session.checkSafety() + session.phoneProblems
            }
            guard let found else { return }
            if found != diagnostics { diagnostics = found }
            // A problem that has gone is news again if it returns.
            dismissed.removeAll { !found.contains($0) }
        }.value
    }

    package func dismiss(_ diagnostic: Diagnostic) async {
        dismissed.append(diagnostic)
        if diagnostic.check == Diagnostic.Check.copies {
            await controller.remember(String(controller.clock.now), as: Self.oneDiskDismissal)
        }
    }

    /// Syncs, which asks for the passphrase that was set on another computer.
    package func resumeSync() async {
        await controller.attempt("Could Not Resume Sync") { _ = try $0.syncNow() }
    }

    private var isOneDiskDismissed: Bool {
        guard let time = controller.device[text: Self.oneDiskDismissal].flatMap({ UnixTime($0) }) else {
            return false
        }
        return (time..<time.addingSaturating(Self.oneDiskInterval)).contains(controller.clock.now)
    }
}
