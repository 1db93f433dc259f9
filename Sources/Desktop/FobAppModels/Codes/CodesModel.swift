import FobAccounts
import FobCodeList
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobText
import FobVault
import Observation

/// The list of codes, and the actions on its accounts.
@MainActor @Observable package final class CodesModel {
    package var list = CodeList()
    /// The view selects the search text whenever this rises, so that typing after a copy starts a new search.
    package private(set) var copyCount = 0
    private var counts: [CodeList.Scope: Int] = [:]
    let controller: VaultController
    private let moveQueue = SerialTaskQueue()
    @ObservationIgnored private var loadedVersion: VaultContents.Version?
    @ObservationIgnored private var hidesByDefault: Bool?

    init(controller: VaultController) { self.controller = controller }

    package func row(at index: Int) -> CodeList.Row? { list.row(at: index, now: controller.now) }

    package func clearSearch() {
        list.filter = ""
        list.scope = .all
    }

    /// The number of accounts in a scope, whatever the search is.
    package func count(in scope: CodeList.Scope) -> Int { counts[scope] ?? 0 }

    /// Copies the current code. For HOTP this advances the counter, so the copy finishes even if the window closes.
    package func copy(_ account: Account) async {
        let task = Task { await takeAndCopy(account) }
        controller.platform.keepRunning { await task.value }
        await task.value
    }

    private func takeAndCopy(_ account: Account) async {
        let preferences = controller.accountIndex.luckyPreferences
        var code = try? Code(of: account.generator, at: controller.clock.now)
        if code == nil {
            code = await controller.attempt("Could Not Get Code") {
                try $0.unlock().takeCode(of: account, at: $0.store.clock.now)
            }
        }
        let hasLocked = controller.phase != .open && controller.phase != .ended
        guard let code, !hasLocked else { return }
        list.rememberHOTPCode(code, of: account, at: controller.clock.now)
        copyCount += 1
        await controller.copy(code.text, accountLabel: account.label)
        await controller.recordUse(of: account.id)
        guard controller.phase == .open, preferences.chosenKind(of: code.text, from: account) != nil,
            let kind = try? await controller.perform({
                try $0.unlock().collectIfLucky(code, of: account, preferences: preferences)
            }), !list.hidesCodes
        else { return }
        controller.toasts.show("\(kind.headline) Copied and added to your collection")
    }

    package func copyNext(_ account: Account) async {
        guard let expiry = account.generator.expiry(at: controller.clock.now),
            let code = try? account.generator.code(at: expiry)
        else { return }
        await controller.copy(code, as: .nextCode)
        await controller.recordUse(of: account.id)
    }

    package func toggleFavorite(_ account: Account) async {
        await controller.updateRecords("Could Not Change Favorite") { [now = controller.clock.now] in
            try $0.edit(account, at: now) { $0.isFavorite = !account.isFavorite }
        }
    }

    package func trash(_ account: Account) async {
        if let index = list.index(of: account.id), index == list.selection {
            list.select(index + 1 < list.matchCount ? index + 1 : index - 1)
        }
        guard await controller.moveToTrash(account) else { return }
        if list.selection == nil { list.select(0) }
        controller.toasts.show("Moved \(account.label) to the trash") { [controller, weak self] in
            guard let trashed = controller.accountIndex.trashed[id: account.id] else {
                return
            }
            await TrashModel(controller: controller).restore(.removed(.account(trashed)), isUndo: true)
            self?.list.select(account.id)
        }
    }

    /// Moves an account up or down. Moves are queued, so that each key press starts from the result of the last.
    @discardableResult
    package func move(_ account: Account, by offset: Int) -> Task<Void, Never> {
        moveQueue.enqueue { [self] in
            if let index = list.index(of: account.id) { await move(from: index, to: index + offset) }
        }
    }

    package func move(from source: Int, to target: Int) async {
        guard source != target, let account = list.account(at: source), let other = list.account(at: target)
        else { return }
        guard order == .manual else {
            return controller.toasts.show("To move accounts, choose Manual Order in List Options")
        }
        guard list.filter.isEmpty else { return controller.toasts.show("To move accounts, clear the search") }
        guard account.isFavorite == other.isFavorite else {
            return controller.toasts.show("Favorites stay at the top")
        }
        list.select(source)
        await controller.updateRecords("Could Not Move Account") {
            try $0.move(account, source < target ? .after(other) : .before(other))
        }
    }

    func update() {
        guard loadedVersion != controller.contents.version else { return }
        let accountIndex = controller.accountIndex
        loadedVersion = controller.contents.version
        list.load(accountIndex)
        counts = Self.countByScope(accountIndex.accounts)
        if count(in: list.scope) == 0 { list.scope = .all }
        if hidesByDefault != accountIndex.settings.hidesCodes {
            list.hidesCodes = accountIndex.settings.hidesCodes
        }
        hidesByDefault = accountIndex.settings.hidesCodes
        controller.toasts.setWarning(accountIndex.unreadableNotice, about: .unreadableAccounts)
    }

    private static func countByScope(_ accounts: [Account]) -> [CodeList.Scope: Int] {
        var counts = [CodeList.Scope.all: accounts.count]
        for account in accounts {
            if account.isFavorite { counts[.favorites, default: 0] += 1 }
            for tag in account.tags { counts[.tag(tag), default: 0] += 1 }
        }
        return counts
    }
}

extension CodeList.Row {
    /// What a screen reader says, with the code spelled out so that it is not read as a number.
    package var accessibleName: String {
        let state =
            code.map { $0.map(String.init).joined(separator: " ") }
            ?? (secondsLeft == nil ? "press Enter for a new code" : "hidden")
        return [
            account.label, state, account.isFavorite ? "favorite" : nil,
            luckyKind.map { "lucky: \($0.title)" },
        ].compactMap(\.self)
            .joined(separator: ", ")
    }

    /// The fraction of the code's period that is left.
    package var fractionRemaining: Double { Double(secondsLeft ?? 0) / Double(account.generator.period ?? 1) }
}

extension CodeList.Scope {
    package var title: String {
        switch self {
        case .all: "Codes"
        case .favorites: "Favorites"
        case .tag(let tag): tag
        }
    }
}
