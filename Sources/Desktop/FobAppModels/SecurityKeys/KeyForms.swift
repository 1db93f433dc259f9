import FobAccounts
import FobCodeList
import FobKeyAccounts
import FobVault
import Observation

@MainActor @Observable package final class KeyRenaming {
    package var issuer: String
    package var name: String
    private let rename: (_ issuer: String, _ name: String) async -> Void

    fileprivate init(_ row: KeySection.Row, rename: @escaping (String, String) async -> Void) {
        (issuer, name, self.rename) = (row.issuer, row.name, rename)
    }

    package func save() async { await rename(issuer, name) }
}

extension Workspace {
    package func rename(_ id: RecordID, on section: KeySection) {
        guard let row = section.row(of: id) else { return }
        sheet = .renaming(
            KeyRenaming(row) { [weak self] in
                if await section.rename(id, issuer: $0, name: $1) { self?.sheet = nil }
            })
    }

    package func addByHand(to section: KeySection) {
        let editor = Editor(.typed, in: self)
        editor.places.isInVault = false
        editor.places.set(section, included: true)
        sheet = .editor(editor)
    }

    /// Copies the code that a search means: the vault's, or else a key's.
    package func copyBestMatch() async {
        if let account = codes.list.selected { return await codes.copy(account) }
        let filter = codes.list.filter
        let matches = keys.shown.flatMap { section in section.accounts(matching: filter).map { (section, $0) }
        }
        guard codes.list.matchCount == 0,
            let (section, account) = Query(filter).best(among: matches, \.1.subject).first
        else { return }
        await section.copy(account.id)
    }

    package var hasKeyMatch: Bool {
        keys.shown.contains { !$0.accounts(matching: codes.list.filter).isEmpty }
    }
}
