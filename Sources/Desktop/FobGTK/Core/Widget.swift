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

    /// Whether the widget or a descendant has the keyboard focus, even if the window is not the active one.
    package var containsFocus: Bool {
        guard isAlive, let root = gtk_widget_get_root(pointer()), let focus = gtk_root_get_focus(root) else {
            return false
        }
        return focus == pointer() || gtk_widget_is_ancestor(focus, pointer()) != 0
    }

    package var window: Window? {
        isAlive ? gtk_widget_get_root(pointer()).map { Window(borrowing: gpointer($0)) } : nil
    }

    package var isRightToLeft: Bool { gtk_widget_get_direction(pointer()) == GTK_TEXT_DIR_RTL }

    var isMapped: Bool { isAlive && gtk_widget_get_mapped(pointer()) != 0 }

    @discardableResult package func focus() -> Bool { isAlive && gtk_widget_grab_focus(pointer()) != 0 }

    /// Moves the focus to the first descendant that accepts it.
    @discardableResult package func focusWithin() -> Bool {
        containsFocus || isAlive && gtk_widget_child_focus(pointer(), GTK_DIR_TAB_FORWARD) != 0
    }

    package func setStyle(_ name: String, _ isOn: Bool) {
        (isOn ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(pointer(), name)
    }

    /// Sets the name that a screen reader announces.
    package func setAccessibleName(_ name: String) {
        guard isAlive else { return }
        var property = GTK_ACCESSIBLE_PROPERTY_LABEL
        var value = name.escapedForDisplay.boxed
        gtk_accessible_reset_relation(opaque, GTK_ACCESSIBLE_RELATION_LABELLED_BY)
        gtk_accessible_update_property_value(opaque, 1, &property, &value)
        g_value_unset(&value)
    }

    /// Runs `work` as the next frame begins. A window that is not visible gets no frames.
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
