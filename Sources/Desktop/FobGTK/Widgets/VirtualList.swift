internal import CFobAdwaita
import Observation

/// A list of any length, made of only the rows that are in view. Scrolling gives those rows other places.
///
/// GtkListView would make 200 rows, which takes too long at the start and at each keystroke of a search.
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

    /// Called after the rows have been given other places.
    package var onScroll: () -> Void = {}

    private static let margin = 12

    /// - Parameter header: Scrolls with the rows, above them.
    /// - Parameter row: Makes a row that shows whichever place it is given. All must be of one height.
    package init(
        _ name: String, count: @escaping @autoclosure () -> Int, header: Widget? = nil,
        row: @escaping (_ index: @escaping () -> Int) -> Row
    ) {
        (self.count, makeRow, list) = (count, row, List(name).styled("boxed-list"))
        let header = header ?? VBox {}
        self.header = header
        adjustment = Object(borrowing: Self.new(gtk_adjustment_get_type()))
        let (list, above, below) = (list, VBox {}, VBox {})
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

    /// How many rows fit.
    package var pageSize: Int { max(1, Int(adjustment.get("page-size") / max(1, range.rowHeight)) - 1) }

    /// Scrolls as little as brings a place into view, and returns the row that shows it.
    @discardableResult package func reveal(_ index: Int) -> Row? {
        let (top, page): (Double, Double) = (
            headerHeight + Double(index) * range.rowHeight, adjustment.get("page-size")
        )
        let minimum = top + range.rowHeight + Double(2 * Self.margin) - page
        if page > 0, index == 0, headerHeight > 0 {
            adjustment.set("value", 0.0)
        } else if page > 0 {
            adjustment.set("value", min(top, max(minimum, adjustment.get("value"))))
        }
        updateVisibleRange()
        return row(at: index)
    }

    /// `nil` if no row shows that place.
    package func row(at index: Int) -> Row? {
        rows.indices.contains(index - range.first) ? rows[index - range.first] : nil
    }

    /// Lets the keys reach every place, for a list that has no selection of its own.
    package func navigable() -> Self {
        let steps: [String: () -> Int] = [
            "Up": { -1 }, "Down": { 1 }, "Page_Up": { -self.pageSize }, "Page_Down": { self.pageSize },
            "Home": { -self.count() }, "End": count,
        ]
        for (keys, step) in steps {
            onShortcut(keys, .beforeChildren) { [self] in
                let row = reveal(
                    max(
                        0,
                        min(range.first + (rows.firstIndex { $0.containsFocus } ?? 0) + step(), count() - 1)
                    ))
                MainLoop.flush()
                return row?.focus() == true
            }
        }
        return self
    }

    private func updateVisibleRange() {
        guard isAlive, let row = rows.first else { return }
        let height = Double(gtk_widget_get_allocated_height(row.pointer()))
        guard height > 1 else { return range.first = 0 }
        // The last row of a list lacks a border.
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

    private func addRows(upTo wanted: Int) {
        while rows.count < wanted {
            let index = { [range, offset = rows.count] in range.first + offset }
            let row = makeRow(index).visible(if: index() < self.count())
            list.append(row)
            rows.append(row)
            range.rowCount = rows.count
        }
    }
}
