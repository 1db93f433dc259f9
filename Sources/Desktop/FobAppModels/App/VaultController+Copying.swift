import FobClipboard
import FobClipboardExpiry
import FobLinux
import FobText

extension VaultController {
    /// Copies a secret, and tells the user what will become of it.
    ///
    /// - Parameter name: What the toast calls it. Without one there is no toast.
    @discardableResult
    package func copy(_ secret: String, accountLabel name: String?) async -> Clipboard.Outcome {
        let (timeout, phase) = (clipboardTimeout, phase)
        var outcome = Clipboard.Outcome.unprotected
        // In turn, so that the last one asked for is the one that stays.
        let task = copyQueue.enqueue { [platform] in outcome = await platform.copy(secret, timeout: timeout) }
        platform.keepRunning { await task.value }
        await task.value
        guard self.phase == phase || self.phase == .ended else {
            // The vault locked while the copy was on its way.
            ClipboardPermit(home: home).revoke()
            return outcome
        }
        if outcome == .unprotected { toasts.warn(Message(Clipboard.unprotectedWarning)) }
        guard let name else { return outcome }
        if case .protected(let seconds) = outcome, seconds > 0 {
            toasts.show("Copied \(name), for \(TimeFormat.duration(seconds))")
        } else {
            toasts.show("Copied \(name)")
        }
        return outcome
    }
}
