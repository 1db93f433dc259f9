extension StyledLine {
    /// A cell that is wider than this is unusual, and must not take room from the other columns.
    private static let usualCellWidth = 28
    private static let narrowestColumn = 8
    private static let columnGap = 2

    /// Aligns cells in columns that fit in `width`. Unusually long cells are cut first, and then the last column.
    ///
    /// - Parameter fixedColumns: The number of leading columns that are never cut, because they hold codes.
    package static func table(_ rows: [[StyledLine]], fitting width: Int, fixedColumns: Int) -> [StyledLine] {
        let cellWidths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
            rows.map { column < $0.count ? $0[column].displayWidth : 0 }
        }
        let widths = columnWidths(for: cellWidths, fitting: width, fixedColumns: fixedColumns)
        let cut = rows.map { row in zip(row, widths).map { $1 > 0 ? $0.truncated(to: $1) : "" } }
        return table(cut, widthLimit: .max)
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
