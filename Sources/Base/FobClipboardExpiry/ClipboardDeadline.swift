import FobLinux
import Glibc

/// When a copied secret must leave the clipboard: after its time, when the vault locks, or when the holder must end.
package struct ClipboardDeadline {
    private let end: Double?
    private let permit: ClipboardPermit?
    private let watch: FolderWatch?
    private let signals: FileDescriptor?

    /// - Parameters:
    ///   - seconds: How long the secret may stay, or 0 for no limit.
    ///   - ownsProcess: Whether this process does nothing else, so that it may clear the clipboard when told to end.
    package init(seconds: UInt64, permit: ClipboardPermit?, ownsProcess: Bool) {
        end = seconds == 0 ? nil : WallClock.uptime + Double(seconds)
        self.permit = permit
        watch = permit.flatMap { permit in
            guard let watch = try? FolderWatch(), watch.add(permit.folder) else { return nil }
            return watch
        }
        signals = ownsProcess ? try? FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP]) : nil
    }

    package var hasPassed: Bool {
        watch?.drain()
        let isTimeUp = WallClock.uptime >= (end ?? .infinity)
        let isVaultLocked = permit?.isRevoked ?? false
        let isProcessEnding = signals?.becomesReadable(within: 0) ?? false
        return isTimeUp || isVaultLocked || isProcessEnding
    }

    /// Waits until the deadline may have passed, or `other` is readable.
    package func wait(orFor other: FileDescriptor? = nil) {
        // A wait stops while the computer sleeps, and a watch can fail, so no single wait is long.
        let seconds = end.map { min(1, $0 - WallClock.uptime) } ?? (watch == nil ? 1 : nil)
        _ = [other, watch?.events, signals].compactMap(\.self).wait(seconds: seconds)
    }
}
