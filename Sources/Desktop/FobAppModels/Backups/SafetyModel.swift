import FobLinux
import FobMaintenance
import FobSession
import FobText
import Observation

/// How a secret could be lost as things stand: what `fob doctor` says of backups and sync.
@MainActor @Observable package final class SafetyModel {
    /// Whenever this changes, it is time to check again.
    package struct CheckTrigger: Equatable {
        let version: VaultContents.Version
        let device: DeviceState
        let isFocused: Bool
    }

    package private(set) var diagnostics: [Diagnostic] = []
    private var dismissed: [Diagnostic] = []
    private let controller: VaultController
    private let checkQueue = SerialTaskQueue()

    /// Some people do keep their vault on one disk, so that warning comes back monthly and not at each unlock.
    private static let oneDiskCheck = "copies"
    private static let oneDiskDismissal = "one-disk-dismissed"
    private static let oneDiskInterval: UInt64 = 30 * 86_400

    init(controller: VaultController) { self.controller = controller }

    package var checkTrigger: CheckTrigger {
        CheckTrigger(
            version: controller.contents.version, device: controller.device, isFocused: controller.isFocused)
    }

    /// The one to show above the codes. A pause has a note of its own there.
    package var warning: Diagnostic? {
        let shown = diagnostics.filter { diagnostic in
            let isSaidAlready = diagnostic.check == "sync" && controller.contents.isSyncPaused
            let isPutOff = diagnostic.check == Self.oneDiskCheck && isOneDiskDismissed
            return !isSaidAlready && !isPutOff && !dismissed.contains(diagnostic)
        }
        return shown.first { $0.status == .problem } ?? shown.first
    }

    package func check() async {
        await checkQueue.enqueue { [self] in
            guard let found = await controller.performSilently({ try $0.checkSafety() }) else { return }
            if found != diagnostics { diagnostics = found }
        }.value
    }

    package func dismiss(_ diagnostic: Diagnostic) async {
        dismissed.append(diagnostic)
        if diagnostic.check == Self.oneDiskCheck {
            await controller.remember(String(controller.clock.now), as: Self.oneDiskDismissal)
        }
    }

    private var isOneDiskDismissed: Bool {
        guard let time = controller.device[text: Self.oneDiskDismissal].flatMap({ UnixTime($0) }) else {
            return false
        }
        return (time..<time.addingSaturating(Self.oneDiskInterval)).contains(controller.clock.now)
    }
}
