import FobCodeList
import FobKeyAccounts
import FobVault

extension WorkspaceModel {
    package func rename(_ id: RecordID, on section: SecurityKeySection) {
        guard let row = section.row(of: id) else { return }
        sheet = .renaming(
            KeyAccountRenameForm(row) { [weak self] in
                if await section.rename(id, issuer: $0, name: $1) { self?.sheet = nil }
            })
    }

    package func enterSetupKey(for section: SecurityKeySection) {
        let editor = EditorModel(.manual, in: self)
        editor.storage.isInVault = false
        editor.storage.set(section, included: true)
        sheet = .editor(editor)
    }

    /// Copies the code that best matches the search: from the vault or from a security key.
    package func copyBestMatch() async {
        if let account = codes.list.selected { return await codes.copy(account) }
        guard let id = codes.list.bestMatchOnKey else { return }
        await securityKeys.visibleSections.first { $0.row(of: id) != nil }?.copy(id)
    }

    /// Has the list rank the keys' accounts with the vault's, so that Enter copies the best of them all.
    func rankKeyAccounts() {
        codes.list.load(keyAccounts: securityKeys.visibleSections.flatMap { $0.accounts(matching: "") })
    }

    package var hasKeyMatch: Bool {
        securityKeys.visibleSections.contains { !$0.accounts(matching: codes.list.filter).isEmpty }
    }
}
