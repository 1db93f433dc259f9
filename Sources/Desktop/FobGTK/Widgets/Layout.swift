internal import CFobAdwaita

package class LinearBox: Widget {
    fileprivate init(_ orientation: GtkOrientation, spacing: Int, _ children: [Widget]) {
        super.init(gtk_box_get_type(), ["orientation": orientation.number, "spacing": spacing])
        for child in children { gtk_box_append(pointer(), child.pointer()) }
    }
}

package class VBox: LinearBox {
    package init(spacing: Int = 0, @WidgetBuilder _ children: () -> [Widget]) {
        super.init(GTK_ORIENTATION_VERTICAL, spacing: spacing, children())
    }
}

package final class HBox: LinearBox {
    package init(spacing: Int = 0, @WidgetBuilder _ children: () -> [Widget]) {
        super.init(GTK_ORIENTATION_HORIZONTAL, spacing: spacing, children())
    }
}

/// A container whose child is rebuilt whenever `key` changes. It is hidden while it has no child.
package final class Switcher: Widget {
    package init<Key: Equatable>(_ key: @escaping @autoclosure () -> Key, _ make: @escaping (Key) -> Widget?)
    {
        super.init(adw_bin_get_type())
        var shownKey: Key?
        bind { switcher in
            let newKey = key()
            guard shownKey != .some(newKey) else { return }
            shownKey = .some(newKey)
            let child = make(newKey)
            adw_bin_set_child(switcher.pointer(), child?.pointer())
            switcher.isVisible = child != nil
        }
    }
}

package class ScrollView: Widget {
    package init(sideways: Bool = false, _ child: Widget) {
        super.init(gtk_scrolled_window_get_type(), ["child": child, "vexpand": !sideways])
        set(sideways ? "vscrollbar-policy" : "hscrollbar-policy", GTK_POLICY_NEVER.number)
        Widget(borrowing: gtk_scrolled_window_get_child(opaque)).set("scroll-to-focus", true)
    }

    /// Makes a view that is as tall as its child, up to a limit.
    package convenience init(upTo height: Int, _ child: Widget) {
        self.init(child)
        set("vexpand", false)
        set("propagate-natural-height", true)
        set("overlay-scrolling", false)
        set("max-content-height", height)
    }
}

/// Limits the width of its child, and centers it.
package final class Clamp: Widget {
    package init(width: Int = 640, _ child: Widget) {
        super.init(
            adw_clamp_get_type(),
            ["maximum-size": width, "tightening-threshold": width * 3 / 4, "child": child])
    }

    /// Lets the child fill the whole width until it reaches the limit.
    package func withoutEasing() -> Self {
        with { $0.set("tightening-threshold", $0.get("maximum-size") as Int) }
    }

    /// Raises the limit in step with large text, so that a line holds as many words as it usually does.
    package func growingWithText() -> Self {
        let usualFontSize = 11.0 * 96 / 72
        let widths: [String: Int] = [
            "maximum-size": self.get("maximum-size"),
            "tightening-threshold": self.get("tightening-threshold"),
        ]
        return onShow { clamp in
            let scale = max(1, clamp.fontSize / usualFontSize)
            for (name, width) in widths { clamp.update(name, Int(Double(width) * scale)) }
        }
    }
}

/// A grid of cards, with as many columns as fit.
package final class CardGrid: Widget {
    package init(@WidgetBuilder _ cards: () -> [Widget]) {
        super.init(
            gtk_flow_box_get_type(),
            [
                "selection-mode": GTK_SELECTION_NONE.number, "homogeneous": true, "column-spacing": 6,
                "row-spacing": 6,
                "max-children-per-line": 4,
            ])
        for card in cards() { gtk_flow_box_append(opaque, card.pointer()) }
    }
}

package final class Card: Widget {
    package init(name: @escaping @autoclosure () -> String, _ child: Widget) {
        super.init(gtk_flow_box_child_get_type(), ["child": child])
        accessibleName(name())
    }
}

/// A sidebar beside some content, which slides over it when the window is narrow.
package final class Flap: Widget {
    package init(sidebar: Widget, content: Widget, isFolded: @escaping (Bool) -> Void) {
        super.init(
            adw_flap_get_type(),
            [
                "flap": sidebar, "content": Self.withStableWidth(content), "swipe-to-open": false,
                "separator": Widget(
                    gtk_separator_get_type(), ["orientation": GTK_ORIENTATION_VERTICAL.number]),
                "fold-threshold-policy": ADW_FOLD_THRESHOLD_POLICY_NATURAL.number,
            ])
        on("notify::folded") { [self] _ in isFolded(get("folded")) }
    }

    /// Requests the same width for any content. Otherwise the sidebar would fold on some pages and not on others.
    private static func withStableWidth(_ content: Widget) -> Widget {
        let layout = gtk_custom_layout_new(
            nil,
            { bin, orientation, _, minimum, natural, _, _ in
                gtk_widget_measure(gtk_widget_get_first_child(bin), orientation, -1, minimum, nil, nil, nil)
                natural?.pointee = max(500, minimum?.pointee ?? 0)
            },
            { bin, width, height, baseline in
                gtk_widget_allocate(gtk_widget_get_first_child(bin), width, height, baseline, nil)
            })
        return Widget(adw_bin_get_type(), ["child": content]).with {
            gtk_widget_set_layout_manager($0.pointer(), layout)
        }
    }

    package var isSidebarShown: Bool { self.get("reveal-flap") }

    /// Shows or hides a folded sidebar. An unfolded one is always shown.
    package func showSidebar(_ isShown: Bool) { set("reveal-flap", isShown || !get("folded")) }
}

package final class HeaderBar: Widget {
    package init(
        _ title: Widget, @WidgetBuilder start: () -> [Widget] = { [] },
        @WidgetBuilder end: () -> [Widget] = { [] }
    ) {
        super.init(adw_header_bar_get_type(), ["title-widget": title])
        for child in start() { adw_header_bar_pack_start(opaque, child.pointer()) }
        for child in end().reversed() { adw_header_bar_pack_end(opaque, child.pointer()) }
    }

    /// Sets which ends of the bar touch the window's edges, and so may show the window's buttons.
    package func atEdges(start: @escaping @autoclosure () -> Bool, end: Bool) -> Self {
        set("show-end-title-buttons", end)
        return binding("show-start-title-buttons", to: start)
    }
}

/// A page with an icon, a title and a description, for empty and error states.
package final class StatusPage: Widget {
    package init(
        icon: String, _ title: String, _ text: String, @WidgetBuilder children: () -> [Widget] = { [] }
    ) {
        super.init(
            adw_status_page_get_type(),
            [
                "icon-name": icon, "title": title.escapedForDisplay,
                "description": text.escapedForMarkupDisplay, "vexpand": true,
                "child": Clamp(width: 340, VBox(spacing: 12, children)).growingWithText(),
            ])
    }
}
