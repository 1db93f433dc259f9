import FobLucky
import FobOTP
import FobSession
import FobSupport
import FobVault

/// The list of live codes: its filter, its selection and what copying does. It knows no toolkit.
package final class CodeScreen {
    package struct Row: Equatable {
        package let account: Account
        package let isSelected: Bool
        /// `nil` while hidden, and for HOTP until one is asked for.
        package var code: String?
        /// Given near the end of a step.
        package var nextCode: String?
        package var secondsLeft: UInt64?
        package var isEnding = false
        /// The chosen kind that `code` is of. A kind can give its code away, so it hides with it.
        package var luck: Kind?
    }

    package struct Notice: Equatable {
        package let text: String
        package let isTrouble: Bool
    }

    /// Puts a code on the clipboard for so many seconds, and says what will become of it.
    package typealias Copier = (_ code: String, _ timeout: UInt64) throws -> String

    package var filter = "" { didSet { if filter != oldValue { applyFilter() } } }
    package var hidesCodes = false
    /// `nil` after the selected account has gone, so that Enter never copies one that slid into its place.
    package private(set) var selection: Int? = 0

    private let vault: Vault
    private let copy: Copier
    private var clock: Clock { vault.store.clock }
    private var settings = Settings()
    private var choices = Choices()
    private var accounts: [Account] = []
    private var matches: [Account] = []
    private var loadedStatus: FileStatus?
    private var spentCodes: [RecordID: (code: String, until: UnixTime)] = [:]
    private var lastNotice: (notice: Notice, until: UnixTime)?

    package init(vault: Vault, copy: @escaping Copier) throws {
        self.vault = vault
        self.copy = copy
        try load()
        hidesCodes = settings.hidesCodes
    }

    package var accountCount: Int { accounts.count }

    package var matchCount: Int { matches.count }

    package var notice: Notice? { lastNotice.flatMap { clock.now < $0.until ? $0.notice : nil } }

    package var secondsToNextTick: Double { 1 - clock.preciseNow.truncatingRemainder(dividingBy: 1) }

    /// Picks up changes that were made elsewhere.
    package func refresh() throws {
        if vault.store.path.status != loadedStatus { try load() }
    }

    /// Codes are computed only for the rows asked for.
    package func rows(_ range: Range<Int>) -> [Row] {
        let now = clock.now
        return range.clamped(to: matches.indices).map { index in
            let (account, generator) = (matches[index], matches[index].generator)
            var row = Row(account: account, isSelected: index == selection)
            if let expiry = generator.expiry(at: now), let period = generator.period {
                row.secondsLeft = expiry - now
                row.isEnding = expiry - now <= min(10, period / 3)
                row.code = try? generator.code(at: now)
                if row.isEnding { row.nextCode = try? generator.code(at: expiry) }
            } else if let spent = spentCodes[account.id], now < spent.until {
                row.code = spent.code
            }
            if hidesCodes { (row.code, row.nextCode) = (nil, nil) }
            row.luck = row.code.flatMap { choices.kind(of: $0, from: account) }
            return row
        }
    }

    package func moveSelection(by offset: Int) {
        selection = max(0, min((selection ?? 0) + offset, matches.count - 1))
    }

    /// Copies the selected code. For HOTP that spends one, which then stays in view for a minute.
    package func copySelection() {
        guard let account = selected else { return }
        do {
            let code = try vault.takeCode(of: account, at: clock.now)
            if code.expiresAt == nil { spentCodes[account.id] = (code.text, clock.now + 60) }
            let fate = try copy(code.text, settings.clipboardTimeout)
            let isCaught = vault.catchIfLucky(code, of: account, choices: choices) != nil
            announce(
                "\(account.label): \(fate)\(isCaught && !hidesCodes ? " Collected!" : "")", isTrouble: false)
        } catch {
            announce(Failure(error).description, isTrouble: true)
        }
    }

    private var selected: Account? { selection.flatMap { matches.dropFirst($0).first } }

    private func announce(_ text: String, isTrouble: Bool) {
        lastNotice = (Notice(text: text, isTrouble: isTrouble), clock.now + (isTrouble ? 10 : 4))
    }

    private func load() throws {
        loadedStatus = vault.store.path.status
        let records = try vault.accountRecords()
        let (list, selectedID, hadSelection) = (records.accounts, selected?.id, selection != nil)
        (settings, choices) = (records.settings, records.choices)
        accounts = settings.arranged(list.active)
        applyFilter()
        if let selectedID { selection = matches.firstIndex { $0.ids.contains(selectedID) } }
        if !hadSelection { selection = nil }
        if let text = list.unreadableNotice { announce(text, isTrouble: true) }
    }

    private func applyFilter() {
        let query = Query(filter)
        matches = query.filter(accounts)
        selection = query.best(among: matches).first.flatMap(matches.firstIndex) ?? 0
    }
}
