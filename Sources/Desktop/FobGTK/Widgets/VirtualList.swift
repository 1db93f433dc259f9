internal import CFobAdwaita
import Observation

/// A list of any length, made of only the rows that are in view. Scrolling gives those rows other places.
///
/// GtkListView would make 200 rows, which takes too long at the start and at each keystroke of a search.
package final class VirtualList: Widget {
    @MainActor @Observable fileprivate final class Span {
        var first = 0
        var rowCount = 0
        var rowHeight = 0.0
    }

    private let span = Span()
    private let list: List
    private let header: Widget
    private let adjustment: Object
    private let count: () -> Int
    private let makeRow: (_ place: @escaping () -> Int) -> Row
    private var rows: [Row] = []

    /// Called after the rows have been given other places.
    package var onScroll: () -> Void = {}

    private static let margin = 12

    /// - Parameter header: Scrolls with the rows, above them.
    /// - Parameter row: Makes a row that shows whichever place it is given. All must be of one height.
    package init(
        _ name: String, count: @escaping @autoclosure () -> Int, header: Widget? = nil,
        row: @escaping (_ place: @escaping () -> Int) -> Row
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
        bind { [span] _ in
            if span.first > max(0, count() - span.rowCount) { MainLoop.soon(self.follow) }
            above.set("height-request", Int(Double(span.first) * span.rowHeight))
            below.set(
                "height-request", Int(Double(max(0, count() - span.first - span.rowCount)) * span.rowHeight))
        }
        adjustment.on("value-changed") { [self] _ in MainLoop.soon(follow) }
        adjustment.on("changed") { [self] _ in MainLoop.soon(follow) }
    }

    /// The rows, without the header.
    package var rowContainer: Widget { list }

    private var headerHeight: Double {
        header.isVisible ? Double(gtk_widget_get_allocated_height(header.pointer())) : 0
    }

    /// How many rows fit.
    package var pageSize: Int { max(1, Int(adjustment.get("page-size") / max(1, span.rowHeight)) - 1) }

    /// Scrolls as little as brings a place into view, and returns the row that shows it.
    @discardableResult package func reveal(_ place: Int) -> Row? {
        let (top, page): (Double, Double) = (
            headerHeight + Double(place) * span.rowHeight, adjustment.get("page-size")
        )
        let least = top + span.rowHeight + Double(2 * Self.margin) - page
        if page > 0, place == 0, headerHeight > 0 {
            adjustment.set("value", 0.0)
        } else if page > 0 {
            adjustment.set("value", min(top, max(least, adjustment.get("value"))))
        }
        follow()
        return row(at: place)
    }

    /// `nil` if no row shows that place.
    package func row(at place: Int) -> Row? {
        rows.indices.contains(place - span.first) ? rows[place - span.first] : nil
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
                        0, min(span.first + (rows.firstIndex { $0.containsFocus } ?? 0) + step(), count() - 1)
                    ))
                MainLoop.flush()
                return row?.focus() == true
            }
        }
        return self
    }

    private func follow() {
        guard isAlive, let row = rows.first else { return }
        let height = Double(gtk_widget_get_allocated_height(row.pointer()))
        guard height > 1 else { return span.first = 0 }
        // The last row of a list lacks a border.
        if abs(height - span.rowHeight) > 1 { span.rowHeight = height }
        addRows(upTo: Int(adjustment.get("page-size") / span.rowHeight) + 2)
        let first = max(
            0,
            min(
                Int((adjustment.get("value") - Double(Self.margin) - headerHeight) / span.rowHeight),
                count() - rows.count))
        guard first != span.first else { return }
        span.first = first
        MainLoop.soon { self.onScroll() }
    }

    private func addRows(upTo wanted: Int) {
        while rows.count < wanted {
            let place = { [span, offset = rows.count] in span.first + offset }
            let row = makeRow(place).visible(if: place() < self.count())
            list.append(row)
            rows.append(row)
            span.rowCount = rows.count
        }
    }
}
