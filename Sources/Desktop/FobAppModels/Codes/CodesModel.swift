import FobAccounts
import FobCodeList
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobText
import FobVault
import Observation

/// The list of codes, and what can be done to an account in it.
@MainActor @Observable package final class CodesModel {
    package var list = CodeList()
    /// After each copy, typing starts a new search.
    package private(set) var copyCount = 0
    private let shell: VaultController
    private let moves = SerialTaskQueue()
    @ObservationIgnored private var loaded: VaultContents.Version?
    @ObservationIgnored private var hidesByDefault: Bool?

    init(shell: VaultController) { self.shell = shell }

    package func row(at place: Int) -> CodeList.Row? { list.row(at: place, now: shell.now) }

    /// All, the favorites if there are any, and each tag. None if there is nothing to choose between.
    package var scopes: [CodeList.Scope] {
        let catalog = shell.accountIndex
        let others =
            (catalog.accounts.first?.isFavorite == true ? [.favorites] : [])
            + catalog.tags.prefix(50).map(CodeList.Scope.tag)
        return others.isEmpty ? [] : [.all] + others
    }

    /// For HOTP this spends a code, which is then copied even if the window closes meanwhile.
    package func copy(_ account: Account) async {
        let task = Task { await takeAndCopy(account) }
        shell.platform.keepRunning { await task.value }
        await task.value
    }

    private func takeAndCopy(_ account: Account) async {
        let choices = shell.accountIndex.luckyPreferences
        var code = try? Code(of: account.generator, at: shell.clock.now)
        if code == nil {
            code = await shell.attempt("No Code") {
                try $0.unlock().takeCode(of: account, at: $0.store.clock.now)
            }
        }
        guard let code, [.open, .ended].contains(shell.phase) else { return }
        list.rememberHOTPCode(code, of: account, at: shell.clock.now)
        copyCount += 1
        await shell.copy(code.text, accountLabel: account.label)
        guard shell.phase == .open, choices.chosenKind(of: code.text, from: account) != nil,
            let kind = try? await shell.perform({
                try $0.unlock().collectIfLucky(code, of: account, preferences: choices)
            }), !list.hidesCodes
        else { return }
        shell.toasts.show("\(kind.headline) Copied and collected")
    }

    package func copyNext(_ account: Account) async {
        guard let expiry = account.generator.expiry(at: shell.clock.now),
            let code = try? account.generator.code(at: expiry)
        else { return }
        await shell.copy(code, accountLabel: "the next code")
    }

    package func toggleFavorite(_ account: Account) async {
        await shell.updateRecords("Not Changed") { [now = shell.clock.now] in
            try $0.edit(account, at: now) { $0.isFavorite = !account.isFavorite }
        }
    }

    package func trash(_ account: Account) async {
        if let place = list.index(of: account.id), place == list.selection {
            list.select(place + 1 < list.matchCount ? place + 1 : place - 1)
        }
        guard
            await shell.updateRecords(
                "Not Removed", { [now = shell.clock.now] in try $0.trash(account, at: now) })
                != nil
        else { return }
        if list.selection == nil { list.select(0) }
        shell.toasts.show("Removed \(account.label)") { [shell, weak self] in
            guard let trashed = shell.accountIndex.trashed[id: account.id] else {
                return
            }
            await TrashModel(shell: shell).restore(.removed(.account(trashed)))
            self?.list.select(account.id)
        }
    }

    /// Each press of a key starts from where the last one left the account.
    @discardableResult
    package func move(_ account: Account, by offset: Int) -> Task<Void, Never> {
        moves.enqueue { [self] in
            if let place = list.index(of: account.id) { await move(from: place, to: place + offset) }
        }
    }

    package func move(from source: Int, to target: Int) async {
        guard source != target, let account = list.account(at: source), let other = list.account(at: target)
        else { return }
        guard !shell.accountIndex.settings.sortsByName else {
            return shell.toasts.show("The list is sorted by name; see Preferences")
        }
        guard account.isFavorite == other.isFavorite else {
            return shell.toasts.show("Favorites stay at the top")
        }
        list.select(source)
        await shell.updateRecords("Not Moved") {
            try $0.move(account, source < target ? .after(other) : .before(other))
        }
    }

    func follow() {
        guard loaded != shell.contents.version else { return }
        let catalog = shell.accountIndex
        loaded = shell.contents.version
        list.load(catalog)
        if !scopes.contains(list.scope) { list.scope = .all }
        if hidesByDefault != catalog.settings.hidesCodes { list.hidesCodes = catalog.settings.hidesCodes }
        hidesByDefault = catalog.settings.hidesCodes
        catalog.unreadableNotice.map { shell.toasts.warn(Message($0)) }
    }
}

extension CodeList.Row {
    /// What a screen reader says, with the code spelled out so that it is not read as a number.
    package var spoken: String {
        let state =
            code.map { $0.map(String.init).joined(separator: " ") }
            ?? (secondsLeft == nil ? "press Enter for a new code" : "hidden")
        return [
            account.label, state, account.isFavorite ? "favorite" : nil,
            luckyKind.map { "lucky: \($0.name)" },
        ].compactMap(\.self)
            .joined(separator: ", ")
    }

    /// The share of the step that is left.
    package var share: Double { Double(secondsLeft ?? 0) / Double(account.generator.period ?? 1) }

    /// Whether the code has just rolled over.
    package var isFresh: Bool { secondsLeft != nil && secondsLeft == account.generator.period }
}

extension CodeList.Scope {
    package var title: String {
        switch self {
        case .all: "All"
        case .favorites: "Favorites"
        case .tag(let tag): tag.count > 24 ? tag.prefix(23) + "…" : tag
        }
    }
}
