import FobAccounts
import FobHardware
import FobKeyAccounts
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobText
import FobVault
import Synchronization

/// The live codes for a terminal: the vault's, and after them those on keys.
package final class LiveViewModel {
    package struct StatusMessage: Equatable {
        package let text: String
        package let isError: Bool
    }

    /// A row, wherever its account is.
    package struct Row {
        package let issuer: String
        package let name: String
        /// Its tags, or the key that it is on.
        package let annotation: String
        package var isFavorite = false
        package var isSelected = false
        package var digits = 6
        package var code: String?
        /// Given near the end of a step.
        package var nextCode: String?
        /// `nil` if a code must be asked for.
        package var countdown: (left: UInt64, period: UInt64, isEnding: Bool)?
        package var luckyKind: PatternKind?
    }

    /// Puts a code on the clipboard for so many seconds, and says what will become of it.
    package typealias Copier = (_ code: String, _ timeout: UInt64) throws -> String

    package var list = CodeList() { didSet { if list.filter != oldValue.filter { keySelection = nil } } }

    private let vault: Vault?
    private let clock: WallClock
    private let copy: Copier
    private let feed: KeyMonitor?
    private var survey = ConnectedKeys()
    /// If the user has moved down among the keys' accounts.
    private var keySelection: RecordID?
    private let asked = Asked()
    private var takenCodes = RecentHOTPCodes()
    private var loadedStatus: FileStatus?
    private var lastNotice: (notice: StatusMessage, until: UnixTime)?

    /// A code that a key is working on.
    private final class Asked: Sendable {
        let state = Mutex<(account: KeyAccount, wantsTouch: Bool, result: Result<Code, any Error>?)?>(nil)
    }

    package init(vault: Vault?, keys feed: KeyMonitor? = nil, copy: @escaping Copier) throws {
        (self.vault, clock, self.feed, self.copy) = (vault, vault?.store.clock ?? .system, feed, copy)
        try refresh()
        list.hidesCodes = list.accountIndex.settings.hidesCodes
    }

    package var accountCount: Int { list.accountIndex.accounts.count + survey.accounts.count }

    package var matchCount: Int { list.matchCount + keyMatches.count }

    /// `nil` after the selected account has gone.
    package var selection: Int? {
        let matches = keyMatches
        let preferred = Query(list.filter).preferredKeyAccount(
            vaultHasMatch: list.matchCount > 0, among: matches, subject: \.subject)
        guard let id = keySelection ?? preferred?.id else { return list.selection }
        return matches.firstIndex { $0.id == id }.map { list.matchCount + $0 }
    }

    package var statusMessage: StatusMessage? {
        if let asked = asked.state.withLock(\.self), asked.wantsTouch {
            return StatusMessage(text: "Touch \(asked.account.key.label).", isError: false)
        }
        return lastNotice.flatMap { clock.now < $0.until ? $0.notice : nil }
    }

    package var secondsToNextTick: Double {
        let rest = 1 - clock.preciseNow.truncatingRemainder(dividingBy: 1)
        return feed?.isReading == true || asked.state.withLock({ $0 != nil }) ? min(rest, 0.1) : rest
    }

    /// Picks up changes that were made elsewhere, and what the keys have said.
    package func refresh() throws {
        if let vault, case let status = vault.store.path.status, status != loadedStatus {
            loadedStatus = status
            try list.load(AccountIndex(vault.accountRecords()))
            if let text = list.accountIndex.unreadableNotice { announce(text, isTrouble: true) }
        }
        let troubles = survey.warnings
        survey = feed?.latestKeys() ?? survey
        if let text = survey.warnings.first(where: { !troubles.contains($0) }) {
            announce(text, isTrouble: true)
        }
        guard let (account, _, result) = asked.state.withLock({ $0?.result == nil ? nil : $0.take() }),
            let result
        else { return }
        reporting {
            let code = try result.get()
            takenCodes.remember(code, of: account.id, at: clock.now)
            return "\(account.label): \(try copy(code.text, list.accountIndex.settings.clipboardTimeout))"
        }
    }

    package func rows(_ range: Range<Int>) -> [Row] {
        let (now, selection, keyMatches) = (clock.now, selection, keyMatches)
        return range.compactMap { place in
            var row =
                list.row(at: place, now: now).map(Row.init)
                ?? keyMatches.dropFirst(max(0, place - list.matchCount)).first.map {
                    self.row(of: $0, now: now)
                }
            row?.isSelected = place == selection
            return row
        }
    }

    package func moveSelection(by offset: Int) {
        let place = max(0, min((selection ?? 0) + offset, matchCount - 1))
        list.select(place)
        keySelection = place < list.matchCount ? nil : keyMatches.dropFirst(place - list.matchCount).first?.id
    }

    /// Copies the selected code. For HOTP that spends one.
    package func copySelection() {
        guard let selection else { return }
        if selection >= list.matchCount {
            return keyMatches.dropFirst(selection - list.matchCount).first.map(ask) ?? ()
        }
        guard let vault, let account = list.selected else { return }
        reporting {
            vault.store.syncFolder()?.renewBudget()
            let code = try vault.takeCode(of: account, at: clock.now)
            list.rememberHOTPCode(code, of: account, at: clock.now)
            let fate = try copy(code.text, list.accountIndex.settings.clipboardTimeout)
            let isCaught =
                vault.collectIfLucky(code, of: account, preferences: list.accountIndex.luckyPreferences)
                != nil
            return "\(account.label): \(fate)\(isCaught && !list.hidesCodes ? " Collected!" : "")"
        }
    }

    private var keyMatches: [KeyAccount] {
        survey.accounts.isEmpty ? [] : survey.accounts.matching(Query(list.filter))
    }

    private func ask(_ account: KeyAccount) {
        guard asked.state.withLock({ $0 == nil }) else { return }
        asked.state.withLock { $0 = (account, false, nil) }
        runOnNewThread { [asked, clock] in
            let result = Result {
                try account.takeCode(clock: clock) { asked.state.withLock { $0?.wantsTouch = true } }
            }
            asked.state.withLock { $0?.result = result }
        }
    }

    private func row(of account: KeyAccount, now: UnixTime) -> Row {
        var row = Row(
            issuer: account.credential.issuer, name: account.credential.name,
            annotation: " \(account.location)",
            digits: account.reading.digits ?? 6)
        let code = account.code(at: now)
        row.code =
            list.hidesCodes
            ? nil : code?.text ?? takenCodes.visibleCode(of: account.id, at: now)
        if account.wasReadWithCode, let period = account.credential.period {
            row.countdown = (
                period - now % period, period,
                Code.isAboutToExpire(secondsLeft: period - now % period, ofPeriod: period)
            )
        }
        return row
    }

    private func reporting(_ work: () throws -> String) {
        do { announce(try work(), isTrouble: false) } catch {
            announce(Failure(error).description, isTrouble: true)
        }
    }

    private func announce(_ text: String, isTrouble: Bool) {
        lastNotice = (StatusMessage(text: text, isError: isTrouble), clock.now + (isTrouble ? 10 : 4))
    }
}

extension LiveViewModel.Row {
    fileprivate init(_ row: CodeList.Row) {
        let account = row.account
        self.init(
            issuer: account.issuer, name: account.name, annotation: account.tags.map { " #\($0)" }.joined(),
            isFavorite: account.isFavorite,
            digits: account.generator.digits, code: row.code,
            nextCode: row.isExpiringSoon ? row.nextCode : nil,
            countdown: row.secondsLeft.map { ($0, account.generator.period ?? 1, row.isExpiringSoon) },
            luckyKind: row.luckyKind)
    }
}
