import FobAccounts
import FobLinux
import FobLucky
import FobOTP
import FobVault

/// A list of live codes, with its filter and selection. The terminal and the app both show one.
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

    package var filter = "" { didSet { if filter != oldValue { applyFilter() } } }
    package var scope = Scope.all { didSet { if scope != oldValue { applyFilter() } } }
    package var hidesCodes = false
    /// The index of the selected row. It becomes `nil` when the selected account is removed, so that Enter never copies
    /// the code of the account that moved up into that row.
    package private(set) var selection: Int? = 0
    package private(set) var accountIndex = AccountIndex(Records())

    /// The indexes in `accountIndex.accounts` of the accounts that pass the filter.
    private var matches: [Int] = []
    private var recentHOTPCodes = RecentHOTPCodes()

    package init() {}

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
        guard let account = account(at: index) else { return nil }
        let generator = account.generator
        var row = Row(account: account, isSelected: index == selection)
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

    package mutating func select(_ index: Int) { selection = max(0, min(index, matches.count - 1)) }

    package mutating func select(_ id: RecordID) { selection = index(of: id) ?? selection }

    package mutating func moveSelection(by offset: Int) { select((selection ?? 0) + offset) }

    /// Shows an HOTP code that the user asked for in its row, for a while.
    package mutating func rememberHOTPCode(_ code: Code, of account: Account, at now: UnixTime) {
        if code.expiresAt == nil { recentHOTPCodes.remember(code, of: account.id, at: now) }
    }

    /// Replaces the accounts. The same account stays selected, even if it has moved.
    package mutating func load(_ newIndex: AccountIndex) {
        let selectedID = selected?.id
        let hadSelection = selection != nil
        accountIndex = newIndex
        applyFilter()
        if let selectedID { selection = index(of: selectedID) }
        if !hadSelection { selection = nil }
    }

    private mutating func applyFilter() {
        let query = Query(filter)
        let accounts = accountIndex.accounts
        let subjects = accountIndex.subjects
        matches = accounts.indices.filter { index in
            switch scope {
            case .favorites where !accounts[index].isFavorite: false
            case .tag(let tag) where !accounts[index].tags.contains(tag): false
            default: query.matches(subjects[index])
            }
        }
        selection = query.best(among: matches) { subjects[$0] }.first.flatMap(matches.firstIndex) ?? 0
    }
}
