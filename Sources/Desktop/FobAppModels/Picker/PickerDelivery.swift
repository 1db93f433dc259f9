import FobAccounts
import FobClipboard
import FobCodeList
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// What the picker does with a code.
package enum PickerAction: Sendable {
    case copy, type

    package var other: PickerAction { self == .copy ? .type : .copy }
}

/// Gets one account's code to the clipboard or the keyboard. It blocks, so it runs as a job.
package struct PickerDelivery: Sendable {
    /// Sends a code, and returns a warning if there is one.
    package typealias Send = (_ code: String) throws -> String?
    /// Throws if the action is not possible or not allowed, which must be known before an HOTP counter advances.
    package typealias Prepare =
        @Sendable (PickerAction, Session, Vault?, _ tell: (String) -> Void) throws -> Send

    let action: PickerAction
    let prepare: Prepare
    let cancellation: Cancellation
    /// Says what the user is waiting for.
    let tell: @Sendable (String) -> Void
    /// Returns once the focus is back in the window that had it before the picker.
    let giveBackFocus: @Sendable () async -> Void

    /// Uses the desktop's clipboard and keyboard, as the command line does.
    package static let prepareDesktop: Prepare = { action, session, vault, tell in
        switch action {
        case .copy:
            let clipboard = try Clipboard(home: session.store.folder, environment: .current, terminal: nil)
            let timeout = try (vault?.settings() ?? Settings()).clipboardTimeout
            return {
                try clipboard.copy($0, timeout: timeout) == .unprotected
                    ? Clipboard.Outcome.unprotected.message : nil
            }
        case .type:
            let keyboard = try KeystrokeSender(environment: .current, vault: vault, tell: tell)
            return {
                try keyboard.type($0)
                return nil
            }
        }
    }

    func deliver(_ account: Account, in session: Session) throws -> (code: Code, warning: String?) {
        let vault = try session.unlock()
        return try deliver(period: account.generator.period, from: vault, in: session) {
            try vault.takeCode(of: account, at: session.store.clock.now)
        }
    }

    func deliver(_ account: KeyAccount, in session: Session) throws -> (code: Code, warning: String?) {
        try deliver(period: account.credential.period, from: session.opened?.vault, in: session) {
            try account.takeCode(clock: session.store.clock) { tell("Touch \(account.key.label).") }
        }
    }

    /// The code is taken last, because the desktop's permission to type may take the user minutes.
    private func deliver(
        period: UInt64?, from vault: Vault?, in session: Session, takeCode: () throws -> Code
    ) throws
        -> (code: Code, warning: String?)
    {
        let send = try prepare(action, session, vault, tell)
        try Code.waitUntilUsable(period: period, by: session.store.clock) {
            tell("Waiting for the next code…")
        }
        try cancellation.throwIfCancelled()
        let code = try takeCode()
        if action == .type { blockingWait(giveBackFocus) }
        try cancellation.throwIfCancelled()
        return (code, try send(code.text))
    }
}
