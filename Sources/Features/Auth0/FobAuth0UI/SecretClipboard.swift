import FobClipboardExpiry
import FobClipboardOwner
import FobGTK
import FobLinux

/// Copies a secret, and returns whether it will be cleared automatically.
///
/// A thread owns the clipboard, because Fob's clipboard program need not be installed beside the host app.
@MainActor func copyToClipboard(secret: String) async -> Bool {
    let willBeCleared = await withCheckedContinuation { continuation in
        runOnNewThread {
            guard let owner = connectToClipboard(in: .current), (try? owner.offer(secret)) != nil else {
                continuation.resume(returning: false)
                return
            }
            continuation.resume(returning: true)
            owner.serve(until: ClipboardDeadline(seconds: 30, permit: nil, ownsProcess: false))
        }
    }
    if !willBeCleared { WindowClipboard.copy(secret) }
    return willBeCleared
}
