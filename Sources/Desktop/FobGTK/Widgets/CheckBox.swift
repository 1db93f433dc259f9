internal import CFobAdwaita

package final class CheckBox: Widget {
    /// The check box does not take the focus, because its row does, and toggles it.
    package init(_ name: @escaping @autoclosure () -> String, isOn: Editable<Bool>) {
        super.init(gtk_check_button_get_type(), ["focusable": false])
        accessibleName(name()).editing("active", isOn)
    }
}
