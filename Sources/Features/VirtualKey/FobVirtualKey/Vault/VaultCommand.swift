import FobCTAP
import FobLinux
import FobSession
import FobVault

/// One command's access to the vault and the user.
struct VaultCommand {
    let session: Session
    let dialog: CommandDialog
    let environment: ConsentEnvironment
    let recent: RecentRequests
    let cancellation: Cancellation

    /// Returns `nil` if the vault is locked. A program's request is not the user's activity, so this does not keep
    /// the vault from locking.
    func unlockedVault() throws -> Vault? {
        guard try !session.isLocked() else { return nil }
        let vault = try session.unlock()
        // Without the index, a later probe of the locked vault only costs a dialog.
        try? vault.indexPasskeys()
        return vault
    }

    /// The vault after the user has agreed. Locking it takes that consent back.
    func approvedVault() throws -> Vault {
        guard let vault = try unlockedVault() else { throw CTAPError.operationDenied }
        return vault
    }

    /// Returns if the user chooses Fob among the keys.
    func select() throws {
        // After its probes have found nothing, a browser waits for a touch before it tells the page.
        switch recent.takeProbe() {
        case .missed(let party, let consent) where party.isSite:
            if let consent { try dialog.resume(with: consent) }
            try dialog.reportNoPasskey(for: party)
        case .declined: throw CTAPError.operationDenied
        default: break
        }
        try dialog.ask(ClaimPrompts.selection, verifying: false)
        recent.noteSelection()
    }
}
