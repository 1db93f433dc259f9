import FobAccounts
import FobCodeList
import FobKeyAccounts
import FobVault
import Observation

@MainActor @Observable package final class KeyAccountRenameForm {
    package var issuer: String
    package var name: String
    private let rename: (_ issuer: String, _ name: String) async -> Void

    fileprivate init(_ row: SecurityKeySection.Row, rename: @escaping (String, String) async -> Void) {
        (issuer, name, self.rename) = (row.issuer, row.name, rename)
    }

    package func save() async { await rename(issuer, name) }
}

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

    /// Copies the code that a search means: the vault's, or else a key's.
    package func copyBestMatch() async {
        if let account = codes.list.selected { return await codes.copy(account) }
        let filter = codes.list.filter
        let matches = securityKeys.visibleSections.flatMap { section in
            section.accounts(matching: filter).map { (section, $0) }
        }
        guard codes.list.matchCount == 0,
            let (section, account) = Query(filter).best(among: matches, \.1.subject).first
        else { return }
        await section.copy(account.id)
    }

    package var hasKeyMatch: Bool {
        securityKeys.visibleSections.contains { !$0.accounts(matching: codes.list.filter).isEmpty }
    }
}
