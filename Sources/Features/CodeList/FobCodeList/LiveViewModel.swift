import FobAccounts
import FobHardware
import FobKeyAccounts
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobText
import FobVault

/// The state of the terminal's live view: the vault's accounts, followed by those on security keys.
package final class LiveViewModel {
    package struct StatusMessage: Equatable {
        package let message: Message
        package let isError: Bool
    }

    package struct Countdown {
        package let secondsLeft: UInt64
        package let period: UInt64
        package let isExpiringSoon: Bool
    }

    /// A row for an account in the vault or on a key.
    package struct Row {
        package let issuer: String
        package let name: String
        /// The account's tags, or the key that it is on.
        package let annotation: String
        package var isFavorite = false
        package var isSelected = false
        package var digits = 6
        package var code: String?
        /// This is set only when the current code is about to expire.
        package var nextCode: String?
        /// This is `nil` if the user must ask for a code.
        package var countdown: Countdown?
        package var luckyKind: PatternKind?
    }

    /// Puts a code on the clipboard for `timeout` seconds, and returns a sentence that says what it did.
    package typealias Copier = (_ code: String, _ timeout: UInt64) throws -> String

    package var list = CodeList() {
        didSet { if list.filter != oldValue.filter { selectedKeyAccountID = nil } }
    }

    private let vault: Vault?
    private let clock: WallClock
    private let copy: Copier
    private let keyMonitor: KeyMonitor?
    private var connectedKeys = ConnectedKeys()
    /// This is set while the user has moved the selection to an account on a key.
    private var selectedKeyAccountID: RecordID?
    private var keyRequest: KeyCodeRequest?
    private var recentKeyCodes = RecentHOTPCodes()
    private var loadedFileStatus: FileStatus?
    private var lastStatus: (status: StatusMessage, expiry: UnixTime)?

    package init(vault: Vault?, keys keyMonitor: KeyMonitor? = nil, copy: @escaping Copier) throws {
        self.vault = vault
        self.keyMonitor = keyMonitor
        self.copy = copy
        clock = vault?.store.clock ?? .system
        try refresh()
        list.hidesCodes = list.accountIndex.settings.hidesCodes
    }

    package var accountCount: Int { list.accountIndex.accounts.count + connectedKeys.accounts.count }

    package var matchCount: Int { list.matchCount + keyMatches.count }

    /// The index of the selected row, or `nil` after the selected account has been removed.
    package var selection: Int? {
        guard let id = selectedKeyAccountID ?? list.bestMatchOnKey else { return list.selection }
        return keyMatches.firstIndex { $0.id == id }.map { list.matchCount + $0 }
    }

    package var statusMessage: StatusMessage? {
        if let keyRequest, keyRequest.isWaitingForTouch {
            return StatusMessage(message: "Touch \(keyRequest.account.key.label).", isError: false)
        }
        guard let lastStatus, clock.now < lastStatus.expiry else { return nil }
        return lastStatus.status
    }

    /// The view is drawn as each second begins, and more often while it waits for a key.
    package var secondsToNextTick: Double {
        let restOfSecond = 1 - clock.preciseNow.truncatingRemainder(dividingBy: 1)
        let isWaitingForKey = keyRequest != nil || (keyMonitor?.isReading ?? false)
        return isWaitingForKey ? min(restOfSecond, 0.1) : restOfSecond
    }

    /// Picks up changes that other programs made to the vault, and the keys' answers.
    package func refresh() throws {
        try reloadVaultIfChanged()
        updateConnectedKeys()
        copyKeyCodeIfReady()
    }

    package func rows(_ range: Range<Int>) -> [Row] {
        let now = clock.now
        let selection = selection
        let keyMatches = keyMatches
        return range.compactMap { index in
            var row =
                list.row(at: index, now: now).map(Row.init)
                ?? keyAccount(atRow: index, among: keyMatches).map { self.row(of: $0, now: now) }
            row?.isSelected = index == selection
            return row
        }
    }

    package func moveSelection(by offset: Int) {
        let index = max(0, min((selection ?? 0) + offset, matchCount - 1))
        list.select(index)
        selectedKeyAccountID = keyAccount(atRow: index, among: keyMatches)?.id
    }

    /// Copies the selected account's code. For HOTP, that advances the counter.
    package func copySelection() {
        guard let selection else { return }
        if let account = keyAccount(atRow: selection, among: keyMatches) {
            if keyRequest == nil { keyRequest = KeyCodeRequest(for: account, clock: clock) }
        } else if selection < list.matchCount, let vault, let account = list.selected {
            showOutcome { try copyCode(of: account, in: vault) }
        }
    }

    private var clipboardTimeout: UInt64 { list.accountIndex.settings.clipboardTimeout }

    private func copyCode(of account: Account, in vault: Vault) throws -> Message {
        vault.store.syncFolder()?.renewBudget()
        let code = try vault.takeCode(of: account, at: clock.now)
        list.rememberHOTPCode(code, of: account, at: clock.now)
        let outcome: Message = "\(account.label): \(try copy(code.text, clipboardTimeout))"
        let isCollected =
            vault.collectIfLucky(code, of: account, preferences: list.accountIndex.luckyPreferences) != nil
        // Saying that a hidden code is lucky would give part of it away.
        return isCollected && !list.hidesCodes ? "\(outcome) Collected!" : outcome
    }

    private func reloadVaultIfChanged() throws {
        guard let vault else { return }
        let fileStatus = vault.store.path.status
        guard fileStatus != loadedFileStatus else { return }
        loadedFileStatus = fileStatus
        try list.load(AccountIndex(reading: vault))
        if let notice = list.accountIndex.unreadableNotice { showStatus(notice, isError: true) }
    }

    // MARK: Security keys

    private var keyMatches: [KeyAccount] { list.matches(among: connectedKeys.accounts) }

    private func keyAccount(atRow index: Int, among keyMatches: [KeyAccount]) -> KeyAccount? {
        let offset = index - list.matchCount
        return keyMatches.indices.contains(offset) ? keyMatches[offset] : nil
    }

    private func updateConnectedKeys() {
        guard let keyMonitor else { return }
        let earlierWarnings = connectedKeys.warnings
        connectedKeys = keyMonitor.latestKeys()
        list.load(keyAccounts: connectedKeys.accounts)
        if let warning = connectedKeys.warnings.first(where: { !earlierWarnings.contains($0) }) {
            showStatus(warning, isError: true)
        }
    }

    private func copyKeyCodeIfReady() {
        guard let request = keyRequest, let result = request.result else { return }
        keyRequest = nil
        showOutcome {
            let code = try result.get()
            vault?.recordUse(of: request.account.id)
            recentKeyCodes.remember(code, of: request.account.id, at: clock.now)
            return "\(request.account.label): \(try copy(code.text, clipboardTimeout))"
        }
    }

    private func row(of account: KeyAccount, now: UnixTime) -> Row {
        var row = Row(
            issuer: account.credential.issuer, name: account.credential.name,
            annotation: " \(account.location)", digits: account.reading.digits ?? 6)
        if !list.hidesCodes {
            row.code = account.code(at: now)?.text ?? recentKeyCodes.visibleCode(of: account.id, at: now)
        }
        if account.wasReadWithCode, let period = account.credential.period {
            let secondsLeft = period - now % period
            row.countdown = Countdown(
                secondsLeft: secondsLeft, period: period,
                isExpiringSoon: Code.isAboutToExpire(secondsLeft: secondsLeft, ofPeriod: period))
        }
        return row
    }

    // MARK: The status line

    /// Shows the message that `work` returns, or its error.
    private func showOutcome(of work: () throws -> Message) {
        do {
            showStatus(try work(), isError: false)
        } catch {
            showStatus(Failure(error).message, isError: true)
        }
    }

    private func showStatus(_ message: Message, isError: Bool) {
        let seconds: UInt64 = isError ? 10 : 4
        lastStatus = (StatusMessage(message: message, isError: isError), clock.now + seconds)
    }
}

extension LiveViewModel.Row {
    fileprivate init(_ row: CodeList.Row) {
        let account = row.account
        let countdown = row.secondsLeft.map {
            LiveViewModel.Countdown(
                secondsLeft: $0, period: account.generator.period ?? 1, isExpiringSoon: row.isExpiringSoon)
        }
        self.init(
            issuer: account.issuer, name: account.name, annotation: account.tags.map { " #\($0)" }.joined(),
            isFavorite: account.isFavorite, digits: account.generator.digits, code: row.code,
            nextCode: row.isExpiringSoon ? row.nextCode : nil, countdown: countdown, luckyKind: row.luckyKind)
    }
}
