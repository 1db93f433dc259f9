internal import CFobAdwaita
import Observation

/// A list of any length that has widgets only for the visible rows. Scrolling reuses them for other items.
///
/// GtkListView would make 200 rows, which takes too long at launch and at each keystroke of a search.
package final class VirtualList: Widget {
    @MainActor @Observable fileprivate final class VisibleRange {
        var first = 0
        var rowCount = 0
        var rowHeight = 0.0
    }

    private let range = VisibleRange()
    private let list: List
    private let header: Widget
    private let adjustment: Object
    private let count: () -> Int
    private let makeRow: (_ index: @escaping () -> Int) -> Row
    private var rows: [Row] = []

    /// Called after scrolling has assigned other items to the rows.
    package var onScroll: () -> Void = {}

    private static let margin = 12

    /// - Parameter header: A widget above the rows, which scrolls with them.
    /// - Parameter row: Makes a row that shows the item at a changing index. All rows must have the same height.
    package init(
        _ name: String, count: @escaping @autoclosure () -> Int, header: Widget? = nil,
        row: @escaping (_ index: @escaping () -> Int) -> Row
    ) {
        let list = List(name).styled("boxed-list")
        self.list = list
        self.count = count
        makeRow = row
        let header = header ?? VBox {}
        self.header = header
        adjustment = Object(borrowing: Self.new(gtk_adjustment_get_type()))
        // These spacers stand in for the rows that are out of view.
        let above = VBox {}
        let below = VBox {}
        let content = VBox {
            header
            above
            list.visible(if: count() > 0)
            below
        }
        let viewport = Widget(
            gtk_viewport_get_type(),
            ["scroll-to-focus": false, "child": Clamp(content.padded(12, Self.margin))])
        super.init(
            gtk_scrolled_window_get_type(),
            [
                "vadjustment": adjustment, "hscrollbar-policy": GTK_POLICY_NEVER.number, "vexpand": true,
                "child": viewport,
            ])
        addRows(upTo: 8)
        bind { [range] _ in
            if range.first > max(0, count() - range.rowCount) { MainLoop.soon(self.updateVisibleRange) }
            above.set("height-request", Int(Double(range.first) * range.rowHeight))
            below.set(
                "height-request",
                Int(Double(max(0, count() - range.first - range.rowCount)) * range.rowHeight))
        }
        adjustment.on("value-changed") { [self] _ in MainLoop.soon(updateVisibleRange) }
        adjustment.on("changed") { [self] _ in MainLoop.soon(updateVisibleRange) }
    }

    /// The rows, without the header.
    package var rowContainer: Widget { list }

    private var headerHeight: Double {
        header.isVisible ? Double(gtk_widget_get_allocated_height(header.pointer())) : 0
    }

    /// The number of rows that Page Up and Page Down move by.
    package var pageSize: Int { max(1, Int(adjustment.get("page-size") / max(1, range.rowHeight)) - 1) }

    /// Scrolls just enough to make an item visible, and returns its row.
    @discardableResult package func reveal(_ index: Int) -> Row? {
        let top = headerHeight + Double(index) * range.rowHeight
        let pageHeight: Double = adjustment.get("page-size")
        let minimum = top + range.rowHeight + Double(2 * Self.margin) - pageHeight
        if pageHeight > 0, index == 0, headerHeight > 0 {
            adjustment.set("value", 0.0)
        } else if pageHeight > 0 {
            adjustment.set("value", min(top, max(minimum, adjustment.get("value"))))
        }
        updateVisibleRange()
        return row(at: index)
    }

    /// The row that shows an item, or `nil` if the item is out of view.
    package func row(at index: Int) -> Row? {
        rows.indices.contains(index - range.first) ? rows[index - range.first] : nil
    }

    /// Adds keyboard navigation, for a list that has no selection of its own.
    package func navigable() -> Self {
        let steps: [String: () -> Int] = [
            "Up": { -1 }, "Down": { 1 }, "Page_Up": { -self.pageSize }, "Page_Down": { self.pageSize },
            "Home": { -self.count() }, "End": count,
        ]
        for (keys, step) in steps {
            onShortcut(keys, .beforeChildren) { [self] in
                let focusedIndex = range.first + (rows.firstIndex { $0.containsFocus } ?? 0)
                let row = reveal(max(0, min(focusedIndex + step(), count() - 1)))
                MainLoop.flush()
                return row?.focus() ?? false
            }
        }
        return self
    }

    private func updateVisibleRange() {
        guard isAlive, let row = rows.first else { return }
        let height = Double(gtk_widget_get_allocated_height(row.pointer()))
        guard height > 1 else {
            range.first = 0
            return
        }
        // A difference of one pixel is ignored, because the last row of a list has no border.
        if abs(height - range.rowHeight) > 1 { range.rowHeight = height }
        addRows(upTo: Int(adjustment.get("page-size") / range.rowHeight) + 2)
        let first = max(
            0,
            min(
                Int((adjustment.get("value") - Double(Self.margin) - headerHeight) / range.rowHeight),
                count() - rows.count))
        guard first != range.first else { return }
        range.first = first
        MainLoop.soon { self.onScroll() }
    }

    private func addRows(upTo rowCount: Int) {
        while rows.count < rowCount {
            let index = { [range, offset = rows.count] in range.first + offset }
            let row = makeRow(index).visible(if: index() < self.count())
            list.append(row)
            rows.append(row)
            range.rowCount = rows.count
        }
    }
}
