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

    /// A terminal with this many rows has room for a blank line above and below the list.
    private static let rowsForSpacing = 8
    private static let wideBarWidth = 18
    private static let narrowBarWidth = 11

    init(title: String) { self.title = title }

    static func listHeight(rows: Int) -> Int { rows >= rowsForSpacing ? rows - 4 : max(1, rows - 2) }

    mutating func frame(of model: LiveViewModel, columns: Int, rows: Int) -> [StyledLine] {
        let height = Self.listHeight(rows: rows)
        let range = viewport.rows(of: model.matchCount, height: height, showing: model.selection ?? 0)
        var list = self.list(model.rows(range), columns: columns)
        if list.isEmpty {
            let text =
                model.accountCount == 0 ? "No accounts yet. Add one with 'fob add'." : "No account matches."
            list = [StyledLine("   \(text)", .dim)]
        }
        list += Array(repeating: "", count: height - list.count)
        guard rows > 2 else { return list }
        let gap: [StyledLine] = rows >= Self.rowsForSpacing ? [""] : []
        return [header(model, columns: columns)] + gap + list + gap + [footer(model, columns: columns)]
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

    private func list(_ rows: [LiveViewModel.Row], columns: Int) -> [StyledLine] {
        let barWidth =
            switch columns {
            case 72...: Self.wideBarWidth
            case 44...: Self.narrowBarWidth
            default: 0
            }
        let cells = rows.map { row in
            [
                codeCell(row), countdownCell(row, barWidth: barWidth), issuerCell(row, columns: columns),
                nameCell(row),
            ]
        }
        return StyledLine.table(cells, widthLimit: .max)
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
    private func issuerCell(_ row: LiveViewModel.Row, columns: Int) -> StyledLine {
        let text = row.issuer.isEmpty ? AccountDetails.label(issuer: "", name: row.name) : row.issuer
        return StyledLine(text, row.isSelected ? .selected : .plain).truncated(to: max(12, columns / 4))
            + StyledLine(row.isFavorite ? " ★" : "", .warning)
    }

    private func nameCell(_ row: LiveViewModel.Row) -> StyledLine {
        StyledLine(row.luckyKind.map { "✦ \($0.name)  " } ?? "", .lucky)
            + StyledLine(row.issuer.isEmpty ? "" : row.name) + StyledLine(row.annotation, .dim)
    }

    /// The bar and the time left. When the code is about to expire, the next code fills the bar's empty part.
    private func countdownCell(_ row: LiveViewModel.Row, barWidth: Int) -> StyledLine {
        guard let countdown = row.countdown else {
            let hint =
                switch barWidth {
                case Self.wideBarWidth: "Enter for a new code"
                case Self.narrowBarWidth: "Enter for code"
                default: "↵"
                }
            return StyledLine(hint, .dim)
        }
        let timeText = Self.shortDuration(countdown.secondsLeft)
        let time =
            StyledLine.spaces(3 - timeText.count)
            + StyledLine(timeText, countdown.isExpiringSoon ? .warning : .dim)
        guard barWidth > 0 else { return time }

        let fractionLeft = Double(countdown.secondsLeft) / Double(countdown.period)
        var filledWidth = min(barWidth, Int((fractionLeft * Double(barWidth)).rounded(.up)))
        var emptyPart = StyledLine(String(repeating: "─", count: barWidth - filledWidth), .dim)
        if let next = row.nextCode.map(Code.grouped), next.count + 2 <= barWidth {
            let label = StyledLine(next.count + 8 <= barWidth ? "next " : "→ ", .dim) + StyledLine(next)
            filledWidth = min(filledWidth, max(0, barWidth - label.displayWidth - 1))
            emptyPart = .spaces(barWidth - filledWidth - label.displayWidth) + label
        }
        let filledPart = StyledLine(
            String(repeating: "━", count: filledWidth), countdown.isExpiringSoon ? .warning : .accent)
        return filledPart + emptyPart + " " + time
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
