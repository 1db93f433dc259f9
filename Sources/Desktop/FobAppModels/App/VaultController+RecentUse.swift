import FobSession
import FobVault

extension VaultController {
    /// Notes that the user copied a code of this account. Lists change their order only at the next search.
    package func recordUse(of id: RecordID) async {
        toasts.markAsCopied(id)
        _ = await performSilently { try $0.unlock().recordUse(of: id) }
    }
}
