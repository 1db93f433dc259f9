import FobCodeList
import FobSession
import FobVault

/// What the list's clicks and keys do, which depends on whether accounts are being selected.
extension WorkspaceModel {
    /// A key's accounts have no tags and cannot be selected, so only the whole list has them.
    package var showsKeyAccounts: Bool { codes.list.scope == .all && !selection.isActive }

    package func activate(_ account: Account) async {
        guard let index = codes.list.index(of: account.id) else { return }
        guard !selection.isActive else { return selection.toggle(at: index) }
        codes.list.select(index)
        await copyFromList { await codes.copy(account) }
    }

    package func activateBestMatch() async {
        if let account = codes.list.selected { return await activate(account) }
        if showsKeyAccounts { await copyFromList(copyBestMatch) }
    }

    /// Escape clears the search, then ends selecting, and then returns to all accounts.
    package func stepOutOfList() {
        if !codes.list.filter.isEmpty {
            codes.list.filter = ""
        } else if selection.isActive {
            selection.end()
        } else {
            codes.list.scope = .all
        }
    }

    package func exportSelection() {
        let accounts = selection.accounts
        if !accounts.isEmpty { showExport(of: accounts.map(\.id)) }
    }

    /// Runs a copy that the user started in the list, and then closes the window if they have asked for that.
    package func copyFromList(_ copy: () async -> Void) async {
        let countBefore = controller.protectedCopyCount
        await copy()
        // A copy that is not protected belongs to the window, and could vanish with it.
        let outlivesWindow = controller.protectedCopyCount > countBefore
        if outlivesWindow, sheet == nil, controller.device[.closeAfterCopying] == "on" { closeWindow() }
    }
}
