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
        /// `nil` while hidden, and for HOTP until one is asked for.
        package var code: String?
        package var previousCode: String?
        package var nextCode: String?
        package var secondsLeft: UInt64?
        package var isExpiringSoon = false
        /// The chosen kind that `code` is of. A kind can give its code away, so it hides with it.
        package var luckyKind: PatternKind?
    }

    package enum Scope: Hashable, Sendable {
        case all, favorites
        case tag(String)
    }

    package var filter = "" { didSet { if filter != oldValue { applyFilter() } } }
    package var scope = Scope.all { didSet { if scope != oldValue { applyFilter() } } }
    package var hidesCodes = false
    /// `nil` after the selected account has gone, so that Enter never copies one that slid into its place.
    package private(set) var selection: Int? = 0
    package private(set) var accountIndex = AccountIndex(Records())

    /// Places in the catalog.
    private var matches: [Int] = []
    private var spentCodes = RecentHOTPCodes()

    package init() {}

    package var matchCount: Int { matches.count }

    package var selected: Account? { selection.flatMap(account) }

    package func account(at place: Int) -> Account? {
        matches.indices.contains(place) ? accountIndex.accounts[matches[place]] : nil
    }

    package func index(of id: RecordID) -> Int? {
        matches.firstIndex { accountIndex.accounts[$0].ids.contains(id) }
    }

    /// Codes are computed only for the rows asked for.
    package func row(at place: Int, now: UnixTime) -> Row? {
        guard let account = account(at: place) else { return nil }
        var (row, generator) = (Row(account: account, isSelected: place == selection), account.generator)
        if let expiry = generator.expiry(at: now), let period = generator.period {
            row.secondsLeft = expiry - now
            row.isExpiringSoon = Code.isAboutToExpire(secondsLeft: expiry - now, ofPeriod: period)
            row.code = try? generator.code(at: now)
            row.previousCode = now >= period ? try? generator.code(at: now - period) : nil
            row.nextCode = try? generator.code(at: expiry)
        } else {
            row.code = spentCodes.visibleCode(of: account.id, at: now)
        }
        if hidesCodes { (row.code, row.previousCode, row.nextCode) = (nil, nil, nil) }
        row.luckyKind = row.code.flatMap { accountIndex.luckyPreferences.chosenKind(of: $0, from: account) }
        return row
    }

    package mutating func select(_ place: Int) { selection = max(0, min(place, matches.count - 1)) }

    package mutating func select(_ id: RecordID) { selection = index(of: id) ?? selection }

    package mutating func moveSelection(by offset: Int) { select((selection ?? 0) + offset) }

    /// An HOTP code that has been spent stays in view for a while.
    package mutating func rememberHOTPCode(_ code: Code, of account: Account, at now: UnixTime) {
        if code.expiresAt == nil { spentCodes.remember(code, of: account.id, at: now) }
    }

    /// The selection stays with its account.
    package mutating func load(_ catalog: AccountIndex) {
        let (selectedID, hadSelection) = (selected?.id, selection != nil)
        self.accountIndex = catalog
        applyFilter()
        if let selectedID { selection = index(of: selectedID) }
        if !hadSelection { selection = nil }
    }

    private mutating func applyFilter() {
        let (query, accounts, subjects) = (Query(filter), accountIndex.accounts, accountIndex.subjects)
        matches = accounts.indices.filter { place in
            switch scope {
            case .favorites where !accounts[place].isFavorite: false
            case .tag(let tag) where !accounts[place].tags.contains(tag): false
            default: query.matches(subjects[place])
            }
        }
        selection = query.best(among: matches) { subjects[$0] }.first.flatMap(matches.firstIndex) ?? 0
    }
}
