import FobAccounts
import FobKeyAccounts
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobVault

/// A list of live codes, with its filter and selection. The terminal and the app both show one.
///
/// A search ranks the accounts, and selects the best. Using a code changes the order only at the next search or
/// ``refreshOrder()``, so that no row moves under the pointer.
package struct CodeList: Sendable {
    package struct Row: Equatable, Sendable {
        package let account: Account
        package let isSelected: Bool
        /// This is `nil` while codes are hidden, and for HOTP until the user asks for a code.
        package var code: String?
        package var previousCode: String?
        package var nextCode: String?
        package var secondsLeft: UInt64?
        package var isExpiringSoon = false
        /// The lucky kind of `code`, if the user chose that kind. It is hidden with the code, because it can reveal it.
        package var luckyKind: PatternKind?
    }

    package enum Scope: Hashable, Sendable {
        case all, favorites
        case tag(String)
    }

    package var filter = "" {
        didSet {
            guard filter != oldValue else { return }
            let continuesSearch = !oldValue.isEmpty && filter.hasPrefix(oldValue)
            if !continuesSearch { readRecentUse() }
            applyFilter()
        }
    }
    package var scope = Scope.all {
        didSet {
            guard scope != oldValue else { return }
            readRecentUse()
            applyFilter()
        }
    }
    package var hidesCodes = false
    /// The index of the selected row. It becomes `nil` when the selected account is removed, so that Enter never copies
    /// the code of the account that moved up into that row. It is also `nil` if a security key has the best match.
    package private(set) var selection: Int? = 0
    package private(set) var accountIndex = AccountIndex(Records())

    /// The ids of the accounts on security keys that pass the filter, with the best first.
    private var keyMatches: [RecordID] = []
    /// The account on a security key that matches better than any in the vault. Selecting a row clears it.
    package private(set) var bestMatchOnKey: RecordID?

    /// The indexes in `accountIndex.accounts` of the accounts that pass the filter, with the best first.
    private var matches: [Int] = []
    /// The indexes of the accounts in the scope, in the order that they have without a search.
    private var unfiltered: [Int] = []
    private var keyAccounts: [(id: RecordID, candidate: Ranking.Candidate)] = []
    private var recentUse = RecentUse()
    private var recentHOTPCodes = RecentHOTPCodes()

    private let isAlwaysByRecentUse: Bool

    /// - Parameter isAlwaysByRecentUse: Whether to ignore the order that the user has chosen for lists.
    package init(isAlwaysByRecentUse: Bool = false) { self.isAlwaysByRecentUse = isAlwaysByRecentUse }

    package var matchCount: Int { matches.count }

    package var selected: Account? { selection.flatMap(account) }

    package func account(at index: Int) -> Account? {
        matches.indices.contains(index) ? accountIndex.accounts[matches[index]] : nil
    }

    package func index(of id: RecordID) -> Int? {
        matches.firstIndex { accountIndex.accounts[$0].ids.contains(id) }
    }

    /// Codes are computed here, so that only the visible rows cost anything.
    package func row(at index: Int, now: UnixTime) -> Row? {
        account(at: index).map { row(of: $0, isSelected: index == selection, now: now) }
    }

    /// An account's row, whether or not it passes the filter.
    package func row(of account: Account, isSelected: Bool = false, now: UnixTime) -> Row {
        let generator = account.generator
        var row = Row(account: account, isSelected: isSelected)
        if let expiry = generator.expiry(at: now), let period = generator.period {
            row.secondsLeft = expiry - now
            row.isExpiringSoon = Code.isAboutToExpire(secondsLeft: expiry - now, ofPeriod: period)
            row.code = try? generator.code(at: now)
            row.previousCode = now >= period ? try? generator.code(at: now - period) : nil
            row.nextCode = try? generator.code(at: expiry)
        } else {
            row.code = recentHOTPCodes.visibleCode(of: account.id, at: now)
        }
        if hidesCodes {
            row.code = nil
            row.previousCode = nil
            row.nextCode = nil
        }
        row.luckyKind = row.code.flatMap { accountIndex.luckyPreferences.chosenKind(of: $0, from: account) }
        return row
    }

    package mutating func select(_ index: Int) {
        selection = max(0, min(index, matches.count - 1))
        if !matches.isEmpty { bestMatchOnKey = nil }
    }

    package mutating func select(_ id: RecordID) { if let index = index(of: id) { select(index) } }

    package mutating func moveSelection(by offset: Int) { select((selection ?? 0) + offset) }

    /// Shows an HOTP code that the user asked for in its row, for a while.
    package mutating func rememberHOTPCode(_ code: Code, of account: Account, at now: UnixTime) {
        if code.expiresAt == nil { recentHOTPCodes.remember(code, of: account.id, at: now) }
    }

    /// Replaces the accounts. The same account stays selected, even if it has moved.
    package mutating func load(_ newIndex: AccountIndex) {
        keepingSelection { list in
            let isNewList =
                list.accountIndex.accounts.isEmpty
                || list.accountIndex.settings.listOrder != newIndex.settings.listOrder
            list.accountIndex = newIndex
            if isNewList { list.recentUse = newIndex.readRecentUse() }
            list.arrange()
        }
    }

    /// Ranks the accounts on security keys together with the vault's. They are not among this list's rows.
    package mutating func load(keyAccounts accounts: [KeyAccount]) {
        guard accounts.map(\.id) != keyAccounts.map(\.id) else { return }
        keepingSelection { $0.keyAccounts = accounts.map { ($0.id, Ranking.Candidate($0.subject)) } }
    }

    /// Those of `accounts` that pass the filter, with the best first. They must have been loaded.
    package func matches(among accounts: [KeyAccount]) -> [KeyAccount] {
        let byID = Dictionary(accounts.map { ($0.id, $0) }) { first, _ in first }
        var seen: Set<RecordID> = []
        return keyMatches.compactMap { seen.insert($0).inserted ? byID[$0] : nil }
    }

    /// Catches up with recent use. Call this when the user is not about to click a row.
    package mutating func refreshOrder() { keepingSelection { $0.readRecentUse() } }

    private mutating func keepingSelection(through change: (inout CodeList) -> Void) {
        let selectedID = selected?.id
        let hadLostSelection = selection == nil && bestMatchOnKey == nil
        change(&self)
        applyFilter()
        if let selectedID { selection = index(of: selectedID) }
        if hadLostSelection { selection = nil }
        if selectedID != nil || hadLostSelection { bestMatchOnKey = nil }
    }

    private mutating func readRecentUse() {
        recentUse = accountIndex.readRecentUse()
        arrange()
    }

    private mutating func arrange() {
        let accounts = accountIndex.accounts
        unfiltered = accounts.indices.filter { index in
            switch scope {
            case .all: true
            case .favorites: accounts[index].isFavorite
            case .tag(let tag): accounts[index].tags.contains(tag)
            }
        }
        // The index has the other orders already.
        guard isAlwaysByRecentUse || accountIndex.settings.listOrder == .recent else { return }
        unfiltered = ListOrder.recent.arranged(unfiltered, recentUse: recentUse) { accounts[$0] }
    }

    private mutating func applyFilter() {
        // The vault's accounts come first, so they win a tie.
        let candidates = unfiltered.map { accountIndex.candidates[$0] } + keyAccounts.map(\.candidate)
        let ranked = Ranking(Query(filter), recentUse: recentUse).indexes(among: candidates)
        let vaultCount = unfiltered.count
        matches = ranked.filter { $0 < vaultCount }.map { unfiltered[$0] }
        keyMatches = ranked.filter { $0 >= vaultCount }.map { keyAccounts[$0 - vaultCount].id }
        let isBestOnKey = (ranked.first ?? 0) >= vaultCount
        bestMatchOnKey = isBestOnKey ? keyMatches.first : nil
        selection = bestMatchOnKey == nil ? 0 : nil
    }
}
