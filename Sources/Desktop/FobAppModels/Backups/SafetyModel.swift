import FobLinux
import FobMaintenance
import FobSession
import FobText
import Observation

/// How a secret could be lost as things stand: what `fob doctor` says of backups and sync.
@MainActor @Observable package final class SafetyModel {
    /// Whenever this changes, it is time to check again.
    package struct Occasion: Equatable {
        let version: VaultContents.Version
        let device: DeviceState
        let isFocused: Bool
    }

    package private(set) var findings: [Diagnostic] = []
    private var dismissed: [Diagnostic] = []
    private let shell: VaultController
    private let checks = SerialTaskQueue()

    /// Some people do keep their vault on one disk, so that warning comes back monthly and not at each unlock.
    private static let oneDiskCheck = "copies"
    private static let oneDiskDismissal = "one-disk-dismissed"
    private static let oneDiskInterval: UInt64 = 30 * 86_400

    init(shell: VaultController) { self.shell = shell }

    package var occasion: Occasion {
        Occasion(version: shell.contents.version, device: shell.device, isFocused: shell.isFocused)
    }

    /// The one to show above the codes. A pause has a note of its own there.
    package var note: Diagnostic? {
        let shown = findings.filter { finding in
            let isSaidAlready = finding.check == "sync" && shell.contents.isSyncPaused
            let isPutOff = finding.check == Self.oneDiskCheck && isOneDiskDismissed
            return !isSaidAlready && !isPutOff && !dismissed.contains(finding)
        }
        return shown.first { $0.status == .problem } ?? shown.first
    }

    package func check() async {
        await checks.enqueue { [self] in
            guard let found = await shell.inspect({ try $0.checkSafety() }) else { return }
            if found != findings { findings = found }
        }.value
    }

    package func dismiss(_ finding: Diagnostic) async {
        dismissed.append(finding)
        if finding.check == Self.oneDiskCheck {
            await shell.remember(String(shell.clock.now), as: Self.oneDiskDismissal)
        }
    }

    private var isOneDiskDismissed: Bool {
        guard let time = shell.device[text: Self.oneDiskDismissal].flatMap({ UnixTime($0) }) else {
            return false
        }
        return (time..<time.addingSaturating(Self.oneDiskInterval)).contains(shell.clock.now)
    }
}
