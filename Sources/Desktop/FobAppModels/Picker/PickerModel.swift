import FobAccounts
import FobCodeList
import FobIcons
import FobImages
import FobKeyAccounts
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobText
import FobVault
import Observation

/// The picker: a search, the accounts that match it, and one code that is copied or typed.
///
/// Users type faster than a vault opens. So the search takes keys from the start, and while a password is being
/// checked, and an early Enter waits for the accounts.
@MainActor @Observable package final class PickerModel {
    package enum Outcome {
        case delivered, canceled
    }

    /// What Enter does.
    package var action = PickerAction.copy
    package var query = "" { didSet { if query != oldValue { search() } } }
    package var password = ""
    package private(set) var errorMessage = ""
    /// This is set when the window should close.
    package private(set) var outcome: Outcome?
    /// Whether the window has stepped aside, so that the code can be typed.
    package private(set) var isTyping = false
    package let controller: VaultController
    private let icons: IconsModel
    package let unlockModel: UnlockModel

    private var list = CodeList(isAlwaysByRecentUse: true)
    private let keys: PickerKeys
    /// The item that the user moved to. Without one, the best match is selected.
    private var selectedID: RecordID?
    private var keyToUnlock: SecurityKey?
    private var isCheckingPassword = false
    private var waitingText = ""
    private var delivery: Cancellation?
    @ObservationIgnored private var earlyAction: PickerAction?
    private let prepare: PickerDelivery.Prepare
    private let hideWindow: @MainActor () async -> Void

    /// - Parameter hideWindow: Returns once the window that had the focus has it again.
    package init(
        controller: VaultController,
        prepare: @escaping PickerDelivery.Prepare = PickerDelivery.prepareDesktop,
        hideWindow: @escaping @MainActor () async -> Void
    ) {
        self.controller = controller
        self.prepare = prepare
        self.hideWindow = hideWindow
        icons = IconsModel(controller: controller)
        unlockModel = UnlockModel(controller: controller)
        keys = PickerKeys(controller: controller)
        keys.didChange = { [weak self] in self?.updateKeys() }
        controller.didChange = { [weak self] in self?.update() }
        controller.refresh()
    }

    // MARK: What is shown

    /// The title of the password field, or `nil` while the search field is shown.
    package var passwordTitle: String? {
        guard !isCheckingPassword else { return nil }
        return controller.phase == .locked
            ? unlockModel.fieldLabel : keyToUnlock.map { "Password of \($0.label)" }
    }

    package var itemCount: Int { list.matchCount + keyItems.count }

    package func row(at index: Int) -> PickerRow? {
        item(at: index)?.row(at: controller.now, hidingCode: controller.accountIndex.settings.hidesCodes)
    }

    package func icon(of row: PickerRow) -> Bitmap? {
        guard let account = row.account else { return icons.bitmap(of: Brand(issuer: row.issuer, hosts: [])) }
        return icons.bitmap(of: account)
    }

    /// This is `nil` if the selected item is gone, so that Enter never takes the one that moved into its place.
    package var selection: Int? {
        let keyItems = keyItems
        guard let id = selectedID ?? list.bestMatchOnKey else {
            return list.matchCount > 0 ? list.selection : keyItems.indices.first
        }
        return list.index(of: id) ?? keyItems.firstIndex { $0.id == id }.map { list.matchCount + $0 }
    }

    /// What the user is waiting for, or an empty string.
    package var status: String { isCheckingPassword ? "Unlocking…" : waitingText }

    /// Why there are no rows, or an empty string.
    package var emptyText: String {
        if case .unreadable(let cause) = controller.phase { return cause }
        if controller.phase == .locked, !isCheckingPassword { return "Fob is locked" }
        guard itemCount == 0, keys.hasRead, !isCheckingPassword else { return "" }
        if let warning = keys.connected.warnings.first { return warning.appText }
        return query.isEmpty ? "No accounts yet. Open Fob to add one." : "No matching accounts"
    }

    /// Updates the codes, and returns the time in seconds until that is due again.
    package func tick() -> Double {
        let delay = controller.tick()
        if delivery == nil { keys.readAgainIfExpired() }
        return delay
    }

    // MARK: What the user does

    package func moveSelection(by offset: Int) {
        guard itemCount > 0 else { return }
        select(max(0, min((selection ?? -offset) + offset, itemCount - 1)))
    }

    package func select(_ index: Int) { if delivery == nil { selectedID = item(at: index)?.id } }

    /// Copies or types the selected account's code, as soon as the accounts are known.
    package func activate(_ action: PickerAction) {
        guard delivery == nil, passwordTitle == nil else { return }
        earlyAction = action
        runEarlyAction()
    }

    /// Unlocks the vault or a key. The search field is back at once, to take the keys that follow.
    package func submitPassword() {
        guard !password.isEmpty, passwordTitle != nil else { return }
        let typed = Secret(password.utf8)
        password = ""
        errorMessage = ""
        isCheckingPassword = true
        Task {
            do {
                try await unlock(with: typed)
            } catch {
                earlyAction = nil
                if !(error is CancellationError) { errorMessage = error.appText }
            }
            isCheckingPassword = false
            runEarlyAction()
        }
    }

    /// Leaves a key's password field, or else closes the picker.
    package func goBack() {
        guard keyToUnlock != nil else { return cancel() }
        keyToUnlock = nil
        password = ""
        errorMessage = ""
    }

    /// Closes the picker. A code that is still on its way is neither copied nor typed.
    package func cancel() { finish(.canceled) }

    // MARK: The list

    private var keyItems: [PickerItem] {
        list.matches(among: keys.connected.accounts).map(PickerItem.keyAccount)
            + keys.connected.lockedKeys.map(PickerItem.lockedKey)
    }

    private func item(at index: Int) -> PickerItem? {
        if let account = list.account(at: index) { return .account(account) }
        let keyItems = keyItems
        let offset = index - list.matchCount
        return keyItems.indices.contains(offset) ? keyItems[offset] : nil
    }

    private func search() {
        list.filter = query
        selectedID = nil
        earlyAction = nil
        errorMessage = ""
    }

    private func update() {
        let hasAccounts = controller.phase == .open || controller.phase == .new
        guard hasAccounts else {
            delivery?.cancel()
            keys.stop()
            keyToUnlock = nil
            list = CodeList(isAlwaysByRecentUse: true)
            list.filter = query
            if !isCheckingPassword { earlyAction = nil }
            return
        }
        // A finger may have unlocked the vault in the middle of the typing.
        if keyToUnlock == nil, !password.isEmpty { password = "" }
        list.load(controller.accountIndex)
        keys.start()
        Task { await icons.packModel.load() }
        runEarlyAction()
    }

    private func updateKeys() {
        let accounts = keys.connected.accounts
        let hadNone = list.matches(among: accounts).isEmpty
        list.load(keyAccounts: accounts)
        // The best match may be on a key that has just been read, so the search starts afresh.
        if hadNone, !list.matches(among: accounts).isEmpty {
            list.filter = ""
            list.filter = query
        }
        runEarlyAction()
    }

    private func unlock(with typed: Secret) async throws {
        if let keyToUnlock {
            try await keys.unlock(keyToUnlock, password: typed)
            self.keyToUnlock = nil
            selectedID = nil
        } else if let miss = try await controller.perform({ try $0.unlock(pinOrPassphrase: typed) }).message {
            throw Failure(miss)
        }
    }

    // MARK: Delivering a code

    private func runEarlyAction() {
        // A match that is only a guess must not win against an account on a key that has not been read yet.
        let isLiteralMatch = list.selected.map { Query(query).matches(Query.Subject($0)) } ?? false
        let isAnswerKnown = keys.hasRead || isLiteralMatch || selectedID != nil
        guard let action = earlyAction, isAnswerKnown, !isCheckingPassword else { return }
        earlyAction = nil
        switch selection.flatMap(item) {
        case .account(let account):
            let preferences = controller.accountIndex.luckyPreferences
            deliver(action) {
                try $0.deliver(account, in: $1)
            } afterward: { code, vault in
                _ = vault.collectIfLucky(code, of: account, preferences: preferences)
            }
        case .keyAccount(let account):
            deliver(action) {
                try $0.deliver(account, in: $1)
            } afterward: {
                $1.recordUse(of: account.id)
            }
        case .lockedKey(let key): keyToUnlock = key
        case nil: break
        }
    }

    /// - Parameter afterward: Bookkeeping, which the user does not wait for.
    private func deliver(
        _ action: PickerAction,
        _ job: @escaping @Sendable (PickerDelivery, Session) throws -> (code: Code, warning: String?),
        afterward: @escaping @Sendable (Code, Vault) -> Void
    ) {
        let cancellation = Cancellation()
        delivery = cancellation
        errorMessage = ""
        let steps = PickerDelivery(action: action, prepare: prepare, cancellation: cancellation) { text in
            Task { @MainActor in if self.delivery === cancellation { self.waitingText = text } }
        } giveBackFocus: {
            await self.stepAside()
        }
        controller.platform.keepRunning { [self] in
            do {
                let (code, warning) = try await controller.perform { try job(steps, $0) }
                if let warning {
                    waitingText = warning
                    try? await Task.sleep(for: .seconds(3))
                }
                outcome = .delivered
                await controller.performSilently { session in
                    afterward(code, try session.unlock())
                    session.finish()
                }
                finish(.delivered)
            } catch {
                if !(error is CancellationError) { errorMessage = error.appText }
            }
            delivery = nil
            waitingText = ""
            isTyping = false
        }
    }

    private func stepAside() async {
        isTyping = true
        await hideWindow()
    }

    private func finish(_ outcome: Outcome) {
        self.outcome = self.outcome ?? outcome
        controller.end()
    }
}
