import FobAccounts
import FobCodeList
import FobLucky
import FobText
import FobVault

/// Draws the code screen as lines.
///
/// Codes come first in a row. After a name in Hebrew or Arabic, a terminal could swap their groups.
struct LiveLayout {
    let title: String
    private var viewport = Viewport()

    init(title: String) { self.title = title }

    static func listHeight(rows: Int) -> Int { rows >= 8 ? rows - 4 : max(1, rows - 2) }

    mutating func frame(of model: LiveViewModel, columns: Int, rows: Int) -> [StyledLine] {
        let height = Self.listHeight(rows: rows)
        let range = viewport.rows(
            of: model.matchCount, height: height, showing: model.selection ?? 0)
        var list = self.list(model.rows(range), columns: columns)
        if list.isEmpty {
            let advice =
                model.accountCount == 0
                ? "No accounts yet. Add one with 'fob add'." : "No account matches."
            list = [StyledLine("   \(advice)", .dim)]
        }
        list += Array(repeating: "", count: height - list.count)
        guard rows > 2 else { return list }
        let gap: [StyledLine] = rows >= 8 ? [""] : []
        return [header(model, columns: columns)] + gap + list + gap + [footer(model, columns: columns)]
    }

    private func header(_ model: LiveViewModel, columns: Int) -> StyledLine {
        let search =
            model.list.filter.isEmpty
            ? StyledLine("Type to filter", .dim) : StyledLine(model.list.filter) + StyledLine("▏", .accent)
        let left = StyledLine(" \(title)  ", .selected) + search
        let total = model.accountCount.counted("account")
        let right = StyledLine(
            model.list.filter.isEmpty
                ? "\(total) " : "\(model.matchCount.withThousandsSeparators) of \(total) ", .dim)
        return left.displayWidth + right.displayWidth < columns
            ? left.padded(to: columns - right.displayWidth) + right : left
    }

    private func footer(_ model: LiveViewModel, columns: Int) -> StyledLine {
        if let notice = model.statusMessage {
            return StyledLine(" \(notice.text)", notice.isError ? .error : .success)
        }
        var hints = [
            ("↑↓", "select"), ("Enter", "copy"), ("Tab", model.list.hidesCodes ? "show" : "hide"),
            ("Esc", model.list.filter.isEmpty ? "quit" : "clear"),
        ]
        if columns < 48 { hints.removeFirst() }
        return hints.reduce(StyledLine("")) { $0 + StyledLine(" \($1.0)") + StyledLine(" \($1.1) ", .dim) }
    }

    private func list(_ rows: [LiveViewModel.Row], columns: Int) -> [StyledLine] {
        let barWidth = columns >= 72 ? 18 : columns >= 44 ? 11 : 0
        let cells = rows.map { row in
            let code =
                Code.grouped(row.code, orDots: row.digits)
            let emphasis: StyledLine.Style =
                row.luckyKind != nil ? .lucky : row.isSelected ? .selected : .bold
            return [
                StyledLine(row.isSelected ? " ›" : "  ", .selected)
                    + StyledLine(row.luckyKind == nil ? " " : "✦", .lucky)
                    + StyledLine(code, row.code == nil ? .dim : emphasis),
                countdown(row, barWidth: barWidth),
                StyledLine(
                    row.issuer.isEmpty ? AccountDetails.label(issuer: "", name: row.name) : row.issuer,
                    row.isSelected ? .selected : .plain
                )
                .truncated(to: max(12, columns / 4)) + StyledLine(row.isFavorite ? " ★" : "", .warning),
                StyledLine(row.luckyKind.map { "✦ \($0.name)  " } ?? "", .lucky)
                    + StyledLine(row.issuer.isEmpty ? "" : row.name)
                    + StyledLine(row.annotation, .dim),
            ]
        }
        return StyledLine.table(cells, widthLimit: .max)
    }

    /// The bar and the seconds left. Near the end of a step, the next code takes the bar's empty part.
    private func countdown(_ row: LiveViewModel.Row, barWidth: Int) -> StyledLine {
        guard let (left, period, isEnding) = row.countdown else {
            return StyledLine(
                barWidth == 0 ? "↵" : barWidth < 18 ? "Enter for code" : "Enter for a new code", .dim)
        }
        let style: StyledLine.Style = isEnding ? .warning : .accent
        let time = left < 100 ? "\(left)s" : left < 6000 ? "\(left / 60)m" : "\(min(99, left / 3600))h"
        let seconds = StyledLine.spaces(3 - time.count) + StyledLine(time, isEnding ? .warning : .dim)
        guard barWidth > 0 else { return seconds }

        var filled = min(barWidth, Int((Double(left) / Double(period) * Double(barWidth)).rounded(.up)))
        var rest = StyledLine(String(repeating: "─", count: barWidth - filled), .dim)
        if let next = row.nextCode.map(Code.grouped), next.count + 2 <= barWidth {
            let label = StyledLine(next.count + 8 <= barWidth ? "next " : "→ ", .dim) + StyledLine(next)
            filled = min(filled, max(0, barWidth - label.displayWidth - 1))
            rest = .spaces(barWidth - filled - label.displayWidth) + label
        }
        return StyledLine(String(repeating: "━", count: filled), style) + rest + " " + seconds
    }
}
