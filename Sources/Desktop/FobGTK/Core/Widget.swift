internal import CFobAdwaita

@MainActor package class Widget: Object {
    package enum Alignment: Int {
        case fill, start, end, center
    }

    init(_ type: GType, _ properties: Properties = [:]) { super.init(borrowing: Self.new(type, properties)) }

    package override init(borrowing pointer: UnsafeMutableRawPointer?) { super.init(borrowing: pointer) }

    package var isVisible: Bool {
        get { get("visible") }
        set { update("visible", newValue) }
    }

    /// Whether it or something in it has the keyboard's focus, even in a window that is not in front.
    package var containsFocus: Bool {
        guard isAlive, let root = gtk_widget_get_root(pointer()), let focus = gtk_root_get_focus(root) else {
            return false
        }
        return focus == pointer() || gtk_widget_is_ancestor(focus, pointer()) != 0
    }

    package var window: Window? {
        isAlive ? gtk_widget_get_root(pointer()).map { Window(borrowing: gpointer($0)) } : nil
    }

    var isMapped: Bool { isAlive && gtk_widget_get_mapped(pointer()) != 0 }

    @discardableResult package func focus() -> Bool { isAlive && gtk_widget_grab_focus(pointer()) != 0 }

    /// Gives the focus to the first thing inside that takes it.
    @discardableResult package func focusWithin() -> Bool {
        containsFocus || isAlive && gtk_widget_child_focus(pointer(), GTK_DIR_TAB_FORWARD) != 0
    }

    package func setStyle(_ name: String, _ isOn: Bool) {
        (isOn ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(pointer(), name)
    }

    /// What a screen reader calls it.
    package func setAccessibleName(_ name: String) {
        guard isAlive else { return }
        var (property, value) = (GTK_ACCESSIBLE_PROPERTY_LABEL, name.escapedForDisplay.boxed)
        gtk_accessible_reset_relation(opaque, GTK_ACCESSIBLE_RELATION_LABELLED_BY)
        gtk_accessible_update_property_value(opaque, 1, &property, &value)
        g_value_unset(&value)
    }

    /// Runs `work` as the next frame begins. A window that nobody can see gets no frames.
    package func beforeNextFrame(_ work: @escaping () -> Void) {
        guard isAlive else { return }
        gtk_widget_add_tick_callback(
            pointer(),
            { _, _, data in
                _ = Callback<Void, Void>.call(data, ())
                return 0
            }, Callback<Void, Void>.retain(work), { releaseCallback($0) })
    }

    /// The widgets inside this one that are of a type, such as the parts that libadwaita makes.
    func descendants(ofType type: GType) -> [Widget] {
        guard isAlive, let first = gtk_widget_get_first_child(pointer()) else { return [] }
        return sequence(first: first, next: gtk_widget_get_next_sibling).map { Widget(borrowing: $0) }.flatMap
        {
            (g_type_check_instance_is_a($0.pointer(), type) != 0 ? [$0] : []) + $0.descendants(ofType: type)
        }
    }
}

extension Chainable where Self: Widget {
    @discardableResult package func styled(_ names: String...) -> Self {
        with { for name in names { $0.setStyle(name, true) } }
    }

    @discardableResult package func styled(_ name: String, if isOn: @escaping @autoclosure () -> Bool) -> Self
    {
        bind { $0.setStyle(name, isOn()) }
    }

    @discardableResult package func visible(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        binding("visible", to: isOn)
    }

    @discardableResult package func enabled(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        binding("sensitive", to: isOn)
    }

    @discardableResult package func accessibleName(_ name: @escaping @autoclosure () -> String) -> Self {
        bind { $0.setAccessibleName(name()) }
    }

    @discardableResult package func tooltip(_ text: String) -> Self {
        with { $0.set("tooltip-text", text.escapedForDisplay) }
    }

    package func fillingWidth() -> Self { with { $0.set("hexpand", true) } }

    /// Keeps it from taking spare width, whatever is inside.
    package func naturalWidth() -> Self { with { $0.set("hexpand", false) } }

    package func unfocusable() -> Self { with { $0.set("focusable", false) } }

    /// Unseen, but still taking its room.
    package func transparent(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        binding("opacity") { isOn() ? 0.0 : 1 }
    }

    package func marginTop(_ margin: Int) -> Self { with { $0.set("margin-top", margin) } }

    package func fillingHeight() -> Self { with { $0.set("vexpand", true) } }

    package func aligned(_ horizontal: Widget.Alignment = .fill, _ vertical: Widget.Alignment = .fill) -> Self
    {
        set("halign", horizontal.rawValue)
        set("valign", vertical.rawValue)
        return self
    }

    package func framed() -> Widget { VBox { self }.styled("card") }

    package func centered() -> Self { aligned(.center, .center) }

    package func padded(_ horizontal: Int, _ vertical: Int) -> Self {
        padded(start: horizontal, end: horizontal, vertical)
    }

    package func padded(start: Int, end: Int, _ vertical: Int) -> Self {
        for (side, margin) in [("start", start), ("end", end), ("top", vertical), ("bottom", vertical)] {
            set("margin-\(side)", margin)
        }
        return self
    }

    package func minimumSize(width: Int = -1, height: Int = -1) -> Self {
        with { gtk_widget_set_size_request($0.pointer(), Int32(width), Int32(height)) }
    }

    /// Runs `work` each time that it comes into view.
    @discardableResult package func onShow(_ work: @escaping (Self) -> Void) -> Self {
        with { $0.on("map") { [self] _ in MainLoop.soon { if self.isMapped { work(self) } } } }
    }

    package func focusedOnShow() -> Self { onShow { $0.focus() } }

    /// Runs `work` each time that it goes out of view.
    package func onHide(_ work: @escaping () -> Void) -> Self {
        with { $0.on("unmap") { _ in MainLoop.soon(work) } }
    }

    /// Runs `work` while it is in view, and cancels it when it goes.
    package func task(_ work: @escaping @MainActor () async -> Void) -> Self {
        var task: Task<Void, Never>?
        return whileShown(start: { task = Task { await work() } }, stop: { task?.cancel() })
    }

    /// Calls `start` each time that it comes into view, and `stop` when it goes.
    package func whileShown(start: @escaping () -> Void, stop: @escaping () -> Void) -> Self {
        on("map") { _ in start() }
        on("unmap") { _ in stop() }
        return self
    }
}

/// Lists widgets one to a line, with `if` and `for`.
@MainActor @resultBuilder package enum WidgetBuilder {
    package static func buildExpression(_ widget: Widget) -> [Widget] { [widget] }

    package static func buildBlock(_ parts: [Widget]...) -> [Widget] { parts.flatMap(\.self) }

    package static func buildOptional(_ part: [Widget]?) -> [Widget] { part ?? [] }

    package static func buildEither(first part: [Widget]) -> [Widget] { part }

    package static func buildEither(second part: [Widget]) -> [Widget] { part }

    package static func buildArray(_ parts: [[Widget]]) -> [Widget] { parts.flatMap(\.self) }
}
