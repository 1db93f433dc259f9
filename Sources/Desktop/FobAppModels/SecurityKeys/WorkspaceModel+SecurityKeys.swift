import FobAccounts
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

    /// Copies the code that best matches the search: from the vault, or else from a security key.
    package func copyBestMatch() async {
        if let account = codes.list.selected { return await codes.copy(account) }
        let filter = codes.list.filter
        let keyAccounts = securityKeys.visibleSections.flatMap { section in
            section.accounts(matching: filter).map { (section: section, account: $0) }
        }
        let preferred = Query(filter).preferredKeyAccount(
            vaultHasMatch: codes.list.matchCount > 0, among: keyAccounts, subject: \.account.subject)
        if let preferred { await preferred.section.copy(preferred.account.id) }
    }

    package var hasKeyMatch: Bool {
        securityKeys.visibleSections.contains { !$0.accounts(matching: codes.list.filter).isEmpty }
    }
}
