internal import CFobAdwaita

extension Row {
    /// Makes a row with a switch, whose subtitle can change.
    package static func toggle(_ title: String, isOn: Editable<Bool>, text: @escaping () -> String) -> Row {
        let content = HBox(spacing: 8) {
            VBox(spacing: 2) {
                Label(title).wrapping()
                Label(text()).wrapping().styled("dim-label", "caption")
            }.fillingWidth().aligned(.fill, .center)
            Widget(gtk_switch_get_type()).accessibleName(title).editing("active", isOn).aligned(
                .fill, .center)
        }
        return Row(child: content.minimumSize(height: 38).padded(12, 8)).accessibleName("\(title), \(text())")
            .onActivate { isOn.set(!isOn.get()) }.unfocusable()
    }
}
