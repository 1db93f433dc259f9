import FobCodeList
import FobVault
import Observation

/// One account as it is now, with its code. The screens about one account share it, so all of them follow an edit.
@MainActor @Observable package final class LiveAccount {
    /// An edit of the code's parameters gives the account a new id.
    var id: RecordID
    private let codes: CodesModel
    let controller: VaultController

    init(_ account: Account, in workspace: WorkspaceModel) {
        id = account.id
        codes = workspace.codes
        controller = workspace.controller
    }

    /// This is `nil` once the account has been removed, perhaps by another program.
    package var account: Account? { controller.accountIndex.accounts[id: id] }

    package var row: CodeList.Row? { account.map { codes.list.row(of: $0, now: controller.now) } }

    package func copyCode() async { if let account { await codes.copy(account) } }

    package func copyNextCode() async { if let account { await codes.copyNext(account) } }
}
