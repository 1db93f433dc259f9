internal import CFobAdwaita

package final class CheckBox: Widget {
    /// Its row takes the focus, and ticks it.
    package init(_ name: @escaping @autoclosure () -> String, isOn: Editable<Bool>) {
        super.init(gtk_check_button_get_type(), ["focusable": false])
        accessibleName(name()).editing("active", isOn)
    }
}
