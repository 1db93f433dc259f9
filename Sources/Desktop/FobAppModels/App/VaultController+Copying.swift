import FobClipboard
import FobClipboardExpiry
import FobLinux
import FobText

extension VaultController {
    /// Copies a secret, and tells the user what will become of it.
    ///
    /// - Parameter name: What the toast calls it. Without one there is no toast.
    @discardableResult
    package func copy(_ secret: String, called name: String?) async -> Clipboard.Outcome {
        let (timeout, phase) = (clipboardTimeout, phase)
        var outcome = Clipboard.Outcome.unprotected
        // In turn, so that the last one asked for is the one that stays.
        let task = copies.take { [desktop] in outcome = await desktop.copy(secret, timeout: timeout) }
        desktop.stay { await task.value }
        await task.value
        guard self.phase == phase || self.phase == .ended else {
            // The vault locked while the copy was on its way.
            ClipboardPermit(home: home).revoke()
            return outcome
        }
        if outcome == .unprotected { messages.warn(Message(Clipboard.caveat)) }
        guard let name else { return outcome }
        if case .protected(let seconds) = outcome, seconds > 0 {
            messages.say("Copied \(name), for \(TimeFormat.span(seconds))")
        } else {
            messages.say("Copied \(name)")
        }
        return outcome
    }
}
