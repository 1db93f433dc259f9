import FobClipboard
import FobClipboardExpiry
import FobLinux
import FobText

/// What was copied, which decides the wording of the toast.
package enum CopiedItem {
    case code(accountLabel: String)
    case nextCode
    case recoveryCode

    /// The toast promises a time only if the clipboard really will be cleared.
    fileprivate func toastText(for outcome: Clipboard.Outcome) -> String {
        guard case .protected(let seconds) = outcome, seconds > 0 else {
            return switch self {
            case .code(let label): "Copied \(label)"
            case .nextCode: "Copied the next code"
            case .recoveryCode: "Copied the recovery code"
            }
        }
        let duration = TimeFormat.duration(seconds)
        return switch self {
        case .code(let label): "Copied \(label). Clipboard clears in \(duration)"
        case .nextCode: "Copied the next code. Clipboard clears in \(duration)"
        case .recoveryCode: "Copied the recovery code. Clipboard clears in \(duration)"
        }
    }
}

extension VaultController {
    /// Copies an account's code. Without a label there is no toast.
    @discardableResult
    package func copy(_ code: String, accountLabel: String?) async -> Clipboard.Outcome {
        await copy(code, as: accountLabel.map(CopiedItem.code))
    }

    /// Copies a secret, and warns if the clipboard cannot protect it. Without an item there is no toast.
    @discardableResult
    package func copy(_ secret: String, as item: CopiedItem?) async -> Clipboard.Outcome {
        let timeout = clipboardTimeout
        let phaseBeforeCopy = phase
        var outcome = Clipboard.Outcome.unprotected
        // The queue makes sure that the latest request is the one left on the clipboard.
        let task = copyQueue.enqueue { [platform] in outcome = await platform.copy(secret, timeout: timeout) }
        platform.keepRunning { await task.value }
        await task.value

        let lockedDuringCopy = phase != phaseBeforeCopy && phase != .ended
        guard !lockedDuringCopy else {
            ClipboardPermit(home: home).revoke()
            return outcome
        }
        toasts.setWarning(
            outcome == .unprotected ? "\(Clipboard.unprotectedWarning)" : nil, about: .unprotectedClipboard)
        if case .protected = outcome { protectedCopyCount += 1 }
        if let item { toasts.show(item.toastText(for: outcome)) }
        return outcome
    }
}
