extension StyledLine {
    /// A cell that is wider than this is unusual, and must not take room from the other columns.
    private static let usualCellWidth = 28
    private static let narrowestColumn = 8
    private static let columnGap = 2

    /// Aligns cells in columns that fit in `width`. The last column matters least, so the cell before it may run into it.
    ///
    /// - Parameter fixedColumns: The number of leading columns that are never cut, because they hold codes.
    package static func table(_ rows: [[StyledLine]], fitting width: Int, fixedColumns: Int) -> [StyledLine] {
        let cellWidths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
            rows.map { column < $0.count ? $0[column].displayWidth : 0 }
        }
        let widths = columnWidths(for: cellWidths, fitting: width, fixedColumns: fixedColumns)
        let columns = widths.indices.filter { widths[$0] > 0 }
        let runningColumn = max(fixedColumns, widths.count - 2)
        return rows.map { row in
            var line = StyledLine("")
            var start = 0
            for column in columns where column < row.count {
                let cell = column < runningColumn ? row[column].truncated(to: widths[column]) : row[column]
                let cellStart = line.displayWidth == 0 ? start : max(start, line.displayWidth + columnGap)
                let hasRoom =
                    column < widths.count - 1 || width - cellStart >= min(cell.displayWidth, narrowestColumn)
                if cell.displayWidth > 0, hasRoom { line = line.padded(to: cellStart) + cell }
                start += widths[column] + columnGap
            }
            // A very narrow terminal wraps the line, which is better than cutting a code.
            return line.truncated(to: max(width, start - columnGap))
        }
    }

    private static func columnWidths(for cellWidths: [[Int]], fitting width: Int, fixedColumns: Int) -> [Int]
    {
        let wanted = cellWidths.map { $0.max() ?? 0 }
        let flexible = wanted.indices.dropFirst(fixedColumns)
        guard let last = flexible.last else { return wanted }
        var widths = wanted
        var room: Int { width + columnGap - widths.reduce(0) { $1 > 0 ? $0 + $1 + columnGap : $0 } }
        func widen(_ column: Int, upTo limit: Int) {
            let gap = widths[column] == 0 ? columnGap : 0
            widths[column] = max(widths[column], min(limit, widths[column] + room - gap))
        }
        func usualWidth(of column: Int) -> Int {
            let widestUsual = cellWidths[column].filter { $0 <= usualCellWidth }.max() ?? 0
            return widestUsual > 0
                ? max(widestUsual, min(wanted[column], narrowestColumn)) : min(wanted[column], usualCellWidth)
        }

        let names = flexible.dropLast()
        for column in names { widths[column] = usualWidth(of: column) }
        widths[last] = 0
        while room < 0, let widest = names.max(by: { widths[$0] < widths[$1] }),
            widths[widest] > narrowestColumn
        {
            widths[widest] -= 1
        }
        if room >= columnGap + min(wanted[last], narrowestColumn) { widen(last, upTo: usualWidth(of: last)) }
        for column in flexible where widths[column] > 0 { widen(column, upTo: wanted[column]) }
        return widths
    }
}
