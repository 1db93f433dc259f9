import FobAccounts
import FobCodeList
import FobLucky
import FobText
import FobVault

/// Lays out the live view as lines of text.
///
/// The code comes first in each row. After a name in Hebrew or Arabic, a terminal could swap its groups of digits.
struct LiveLayout {
    let title: String
    private var viewport = Viewport()

    /// A terminal with this many rows has room for the bar above the list, and a blank line below it.
    private static let rowsForSpacing = 8
    private static let widestBar = 30
    /// The columns beside the bar, for the time left and the next code.
    private static let widthBesideBar = 25

    init(title: String) { self.title = title }

    static func listHeight(rows: Int) -> Int { rows >= rowsForSpacing ? rows - 4 : max(1, rows - 2) }

    mutating func frame(of model: LiveViewModel, columns: Int, rows: Int) -> [StyledLine] {
        let height = Self.listHeight(rows: rows)
        let range = viewport.rows(of: model.matchCount, height: height, showing: model.selection ?? 0)
        let shownRows = model.rows(range)
        let hasSpacing = rows >= Self.rowsForSpacing
        let sharedCountdown = hasSpacing ? Self.commonestCountdown(among: shownRows) : nil
        var list = self.list(shownRows, sharedPeriod: sharedCountdown?.period, columns: columns)
        if list.isEmpty {
            let text =
                model.accountCount == 0 ? "No accounts yet. Add one with 'fob add'." : "No account matches."
            list = [StyledLine("   \(text)", .dim)]
        }
        list += Array(repeating: "", count: height - list.count)
        guard rows > 2 else { return list }
        let nextCode = shownRows.first(where: \.isSelected)?.nextCode
        let above = hasSpacing ? [barLine(sharedCountdown, nextCode: nextCode, columns: columns)] : []
        let below: [StyledLine] = hasSpacing ? [""] : []
        return [header(model, columns: columns)] + above + list + below + [footer(model, columns: columns)]
    }

    /// Nearly all codes change at the same moment, so one bar serves them.
    private static func commonestCountdown(among rows: [LiveViewModel.Row]) -> LiveViewModel.Countdown? {
        let countdowns = rows.compactMap(\.countdown)
        let counts = Dictionary(countdowns.map { ($0.period, 1) }, uniquingKeysWith: +)
        return countdowns.first { counts[$0.period] == counts.values.max() }
    }

    private func header(_ model: LiveViewModel, columns: Int) -> StyledLine {
        let filter = model.list.filter
        let field =
            filter.isEmpty
            ? StyledLine("Type to filter", .dim) : StyledLine(filter) + StyledLine("▏", .accent)
        let left = StyledLine(" \(title)  ", .selected) + field
        let right = StyledLine(countLabel(model) + " ", .dim)
        let bothFit = left.displayWidth + right.displayWidth < columns
        return bothFit ? left.padded(to: columns - right.displayWidth) + right : left
    }

    private func countLabel(_ model: LiveViewModel) -> String {
        let total = model.accountCount.withThousandsSeparators
        if model.list.filter.isEmpty {
            return plural(model.accountCount, one: "1 account", other: "\(total) accounts")
        }
        let matches = model.matchCount.withThousandsSeparators
        return plural(
            model.accountCount, one: "\(matches) of 1 account", other: "\(matches) of \(total) accounts")
    }

    private func footer(_ model: LiveViewModel, columns: Int) -> StyledLine {
        if let status = model.statusMessage {
            return StyledLine(" \(status.message.commandLineText)", status.isError ? .error : .success)
        }
        var hints: [(key: String, action: String)] = [
            ("↑↓", "select"), ("Enter", "copy"), ("Tab", model.list.hidesCodes ? "show" : "hide"),
            ("Esc", model.list.filter.isEmpty ? "quit" : "clear"),
        ]
        if columns < 48 { hints.removeFirst() }
        return hints.reduce(StyledLine("")) {
            $0 + StyledLine(" \($1.key)") + StyledLine(" \($1.action) ", .dim)
        }
    }

    private func list(_ rows: [LiveViewModel.Row], sharedPeriod: UInt64?, columns: Int) -> [StyledLine] {
        let cells = rows.map { row in
            [
                codeCell(row), issuerCell(row), StyledLine(row.issuer.isEmpty ? "" : row.name),
                remarksCell(row, sharedPeriod: sharedPeriod),
            ]
        }
        return StyledLine.table(cells, fitting: columns, fixedColumns: 1)
    }

    private func codeCell(_ row: LiveViewModel.Row) -> StyledLine {
        let isLucky = row.luckyKind != nil
        let style: StyledLine.Style =
            if row.code == nil { .dim } else if isLucky { .lucky } else if row.isSelected { .selected } else {
                .bold
            }
        return StyledLine(row.isSelected ? " ›" : "  ", .selected) + StyledLine(isLucky ? "✦" : " ", .lucky)
            + StyledLine(Code.grouped(row.code, orDots: row.digits), style)
    }

    /// An account without an issuer has its name in this column.
    private func issuerCell(_ row: LiveViewModel.Row) -> StyledLine {
        let text = row.issuer.isEmpty ? AccountDetails.label(issuer: "", name: row.name) : row.issuer
        return StyledLine(text, row.isSelected ? .selected : .plain)
            + StyledLine(row.isFavorite ? " ★" : "", .warning)
    }

    /// The time left if the bar does not show it, the lucky kind, and the tags or the key.
    private func remarksCell(_ row: LiveViewModel.Row, sharedPeriod: UInt64?) -> StyledLine {
        let time =
            row.countdown.map { $0.period == sharedPeriod ? "" : timeLeft($0) }
            ?? StyledLine("Enter for a new code", .dim)
        let remarks = [
            time, StyledLine(row.luckyKind.map { "✦ \($0.name)" } ?? "", .lucky),
            StyledLine(row.annotation.trimmed, .dim),
        ].filter { $0.displayWidth > 0 }
        return remarks.dropFirst().reduce(remarks.first ?? "") { $0 + "  " + $1 }
    }

    /// The bar and the time left. When the selected code is about to expire, its next code follows.
    private func barLine(_ countdown: LiveViewModel.Countdown?, nextCode: String?, columns: Int) -> StyledLine
    {
        guard let countdown else { return "" }
        let barWidth = max(0, min(Self.widestBar, columns - Self.widthBesideBar))
        let fractionLeft = Double(countdown.secondsLeft) / Double(countdown.period)
        let filledWidth = min(barWidth, Int((fractionLeft * Double(barWidth)).rounded(.up)))
        let bar =
            StyledLine(
                String(repeating: "━", count: filledWidth), countdown.isExpiringSoon ? .warning : .accent)
            + StyledLine(String(repeating: "─", count: barWidth - filledWidth), .dim)
        let next = nextCode.map { StyledLine("  next ", .dim) + StyledLine(Code.grouped($0)) } ?? ""
        return StyledLine(" ") + bar + " " + timeLeft(countdown).padded(to: 3) + next
    }

    private func timeLeft(_ countdown: LiveViewModel.Countdown) -> StyledLine {
        StyledLine(Self.shortDuration(countdown.secondsLeft), countdown.isExpiringSoon ? .warning : .dim)
    }

    /// A duration in at most three characters.
    private static func shortDuration(_ seconds: UInt64) -> String {
        switch seconds {
        case ..<100: "\(seconds)s"
        case ..<6000: "\(seconds / 60)m"
        default: "\(min(99, seconds / 3600))h"
        }
    }
}
