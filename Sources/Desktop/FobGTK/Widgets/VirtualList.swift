internal import CFobAdwaita
import Observation

/// A list of any length that has widgets only for the visible rows. Scrolling reuses them for other items.
///
/// GtkListView would make 200 rows, which takes too long at launch and at each keystroke of a search.
/// With several columns, the items run across them, and a *line* is the rows that are side by side.
package final class VirtualList: Widget {
    @MainActor @Observable fileprivate final class Layout {
        var firstLine = 0
        var lineCount = 0
        var lineHeight = 0.0
        var columnCount = 1
        var isNarrow = false
    }

    private struct Column {
        let list: List
        var rows: [Row] = []
    }

    private let layout = Layout()
    private let name: String
    private let header: Widget
    private let columnBox = HBox(spacing: margin) {}
    private let clamp: Clamp
    private let vertical = Object(borrowing: new(gtk_adjustment_get_type()))
    private let horizontal = Object(borrowing: new(gtk_adjustment_get_type()))
    private let count: () -> Int
    private let columnLimit: () -> Int
    private let makeRow: (_ index: @escaping () -> Int) -> Row
    private var columns: [Column] = []
    /// The item that was last revealed. It stays in view through changes of the layout, until the user scrolls.
    private var itemKeptInView: Int?
    private var isScrollingItself = false

    /// Called after scrolling has assigned other items to the rows.
    package var onScroll: () -> Void = {}
    /// Called when a column becomes too narrow for a row's full form, or wide enough again.
    package var onNarrowChange: (Bool) -> Void = { _ in }

    /// The most that a column is wide, in pixels, unless the text is large.
    package static let columnWidth = 645
    private static let margin = 12
    /// The space below the last row and below a revealed one, so that a toast does not cover it.
    private static let bottomClearance = 72
    /// The widths of a column, in multiples of the font's size.
    private static let columnWidths = 34.0...44.0

    /// - Parameters:
    ///   - columnLimit: The most columns to use, if the width allows them.
    ///   - header: A widget above the rows, which scrolls with them.
    ///   - row: Makes a row that shows the item at a changing index. All rows must have the same height.
    package init(
        _ name: String, count: @escaping @autoclosure () -> Int,
        columnLimit: @escaping @autoclosure () -> Int = 1,
        header: Widget? = nil, row: @escaping (_ index: @escaping () -> Int) -> Row
    ) {
        self.name = name
        self.count = count
        self.columnLimit = columnLimit
        makeRow = row
        let header = header ?? VBox {}
        self.header = header
        // These spacers stand in for the lines that are out of view.
        let above = VBox {}
        let below = VBox {}
        let content = VBox { [columnBox] in
            header
            above
            columnBox
            below
        }.padded(Self.margin, Self.margin)
        content.set("margin-bottom", Self.bottomClearance)
        columnBox.set("homogeneous", true)
        clamp = Clamp(width: Self.columnWidth, content).withoutEasing()
        super.init(
            gtk_scrolled_window_get_type(),
            [
                "vadjustment": vertical, "hadjustment": horizontal,
                "hscrollbar-policy": GTK_POLICY_NEVER.number,
                "vexpand": true,
                "child": Widget(gtk_viewport_get_type(), ["scroll-to-focus": false, "child": clamp]),
            ])
        addRows(forLines: 8)
        bind { [layout] list in
            let linesBelow = list.totalLineCount - layout.firstLine - layout.lineCount
            if layout.firstLine > 0, linesBelow < 0 { MainLoop.soon(list.updateVisibleLines) }
            above.set("height-request", Int(Double(layout.firstLine) * layout.lineHeight))
            below.set("height-request", Int(Double(max(0, linesBelow)) * layout.lineHeight))
        }
        let limit = Derived(columnLimit())
        bind { list in if limit.value > 0 { MainLoop.soon(list.updateColumns) } }
        horizontal.on("changed") { [self] _ in MainLoop.soon(updateColumns) }
        vertical.on("changed") { [self] _ in
            isScrollingItself = true
            MainLoop.soon(followLayout)
        }
        vertical.on("value-changed") { [self] _ in
            if !isScrollingItself { itemKeptInView = nil }
            MainLoop.soon(updateVisibleLines)
        }
    }

    /// The rows, without the header.
    package var rowContainer: Widget { columnBox }

    package var columnCount: Int { layout.columnCount }

    /// The number of items that Page Up and Page Down move by.
    package var pageSize: Int {
        columnCount * max(1, Int(vertical.get("page-size") / max(1, layout.lineHeight)) - 1)
    }

    /// Scrolls just enough to make an item visible, and returns its row.
    @discardableResult package func reveal(_ index: Int) -> Row? {
        itemKeptInView = index
        followLayout()
        return row(at: index)
    }

    /// The row that shows an item, or `nil` if the item is out of view.
    package func row(at index: Int) -> Row? {
        guard index >= 0 else { return nil }
        let rows = columns[index % columnCount].rows
        let offset = index / columnCount - layout.firstLine
        return rows.indices.contains(offset) ? rows[offset] : nil
    }

    /// Adds keyboard navigation, for a list of one column that has no selection of its own.
    package func navigable() -> Self {
        let steps: [String: () -> Int] = [
            "Up": { -1 }, "Down": { 1 }, "Page_Up": { -self.pageSize }, "Page_Down": { self.pageSize },
            "Home": { -self.count() }, "End": count,
        ]
        for (keys, step) in steps {
            onShortcut(keys, .beforeChildren) { [self] in
                let focusedIndex = layout.firstLine + (columns[0].rows.firstIndex { $0.containsFocus } ?? 0)
                let row = reveal(max(0, min(focusedIndex + step(), count() - 1)))
                MainLoop.flush()
                return row?.focus() ?? false
            }
        }
        return self
    }

    private var totalLineCount: Int { (count() + columnCount - 1) / columnCount }

    private var headerHeight: Double {
        header.isVisible ? Double(gtk_widget_get_allocated_height(header.pointer())) : 0
    }

    private func followLayout() {
        guard isAlive else { return }
        isScrollingItself = true
        measureLines()
        let pageHeight: Double = vertical.get("page-size")
        if let index = itemKeptInView, pageHeight > 0 {
            let line = index / columnCount
            let top = headerHeight + Double(line) * layout.lineHeight
            let minimum = top + layout.lineHeight + Double(Self.margin + Self.bottomClearance) - pageHeight
            vertical.set("value", min(top, max(minimum, line == 0 ? 0 : vertical.get("value"))))
        }
        isScrollingItself = false
        updateVisibleLines()
    }

    private func measureLines() {
        guard let row = columns.first?.rows.first else { return }
        let height = Double(gtk_widget_get_allocated_height(row.pointer()))
        // A difference of one pixel is ignored, because the last row of a list has no border.
        if height > 1, abs(height - layout.lineHeight) > 1 { layout.lineHeight = height }
    }

    private func updateVisibleLines() {
        guard isAlive, layout.lineHeight > 0 else { return }
        addRows(forLines: Int(vertical.get("page-size") / layout.lineHeight) + 2)
        let linesAbove = Int((vertical.get("value") - Double(Self.margin) - headerHeight) / layout.lineHeight)
        let firstLine = max(0, min(linesAbove, totalLineCount - layout.lineCount))
        guard firstLine != layout.firstLine else { return }
        layout.firstLine = firstLine
        MainLoop.soon { self.onScroll() }
    }

    private func updateColumns() {
        guard isAlive, horizontal.get("page-size") > 0.0 else { return }
        let fontSize = fontSize
        let width = horizontal.get("page-size") / fontSize
        let columnCount = max(1, min(columnLimit(), Int(width / Self.columnWidths.lowerBound)))
        let widthLimit = columnCount * max(Self.columnWidth, Int(Self.columnWidths.upperBound * fontSize))
        clamp.update("maximum-size", widthLimit)
        clamp.update("tightening-threshold", widthLimit)
        let isNarrow = width < Self.columnWidths.lowerBound
        if isNarrow != layout.isNarrow {
            layout.isNarrow = isNarrow
            onNarrowChange(isNarrow)
        }
        guard columnCount != layout.columnCount else { return }
        layout.columnCount = columnCount
        addRows(forLines: layout.lineCount)
        MainLoop.soon { self.onScroll() }
    }

    private func addRows(forLines lineCount: Int) {
        if lineCount > layout.lineCount { layout.lineCount = lineCount }
        for column in 0..<columnCount {
            if column == columns.count { addColumn() }
            while columns[column].rows.count < layout.lineCount {
                let index = { [layout, offset = columns[column].rows.count] in
                    (layout.firstLine + offset) * layout.columnCount + column
                }
                let row = makeRow(index).visible(if: index() < self.count())
                columns[column].list.append(row)
                columns[column].rows.append(row)
            }
        }
    }

    private func addColumn() {
        let column = columns.count
        let list = List(name).styled("boxed-list").aligned(.fill, .start)
        list.visible(if: column < min(self.columnCount, self.count()))
        gtk_box_append(columnBox.pointer(), list.pointer())
        columns.append(Column(list: list))
    }
}
