import FobKeys
import FobSession
import FobShell
import FobSupport
import FobVault
import Observation

/// Where a new account is to be kept: the vault, some keys, or both.
@MainActor @Observable package final class Places {
    package var isInVault: Bool
    package var needsTouch = false
    /// One that has been pulled out stays chosen, so that saving fails rather than skips it.
    package private(set) var chosen: [KeySection] = []
    package let hasVault: Bool
    private let screen: KeysScreen

    init(_ screen: KeysScreen, hasVault: Bool) {
        (self.screen, self.hasVault, isInVault) = (screen, hasVault, hasVault)
    }

    package var keys: [KeySection] { screen.shown.filter(\.isUsable) + chosen.filter { !$0.isUsable } }

    package func includes(_ key: KeySection) -> Bool { chosen.contains(key) }

    package func set(_ key: KeySection, included: Bool) {
        chosen = chosen.filter { $0 != key } + (included ? [key] : [])
    }

    /// Writes an account everywhere that is chosen, and returns whether it did.
    func write(_ entry: Entry, in shell: Shell) async -> Bool {
        let (keys, needsTouch, isInVault) = (chosen.compactMap(\.key), needsTouch, isInVault)
        let written: Void? = await shell.attempt(
            keys.count > 1 || isInVault ? "Not Added Everywhere" : "Not Added"
        ) { session in
            guard !keys.isEmpty else { throw Failure("Choose where to keep it.") }
            try KeyWriter(keys: keys, needsTouch: needsTouch, asking: session.user).add(
                [entry], alsoTo: isInVault ? session.unlock() : nil)
        }
        for section in chosen { await section.read() }
        return written != nil
    }
}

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
