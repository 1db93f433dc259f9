internal import CFobAdwaita

extension Chainable where Self: Widget {
    /// Takes the clicks that are made with Ctrl or Shift, which select instead of activating.
    package func onSelectingClick(toggle: @escaping () -> Void, extend: @escaping () -> Void) -> Self {
        let gesture = addController(gtk_gesture_click_get_type(), capturing: true)
        gesture.on("pressed") { _ in
            let modifiers = gtk_event_controller_get_current_event_state(gesture.opaque).rawValue
            let hasShift = modifiers & GDK_SHIFT_MASK.rawValue != 0
            guard hasShift || modifiers & GDK_CONTROL_MASK.rawValue != 0 else { return }
            gtk_gesture_set_state(gesture.opaque, GTK_EVENT_SEQUENCE_CLAIMED)
            if hasShift { extend() } else { toggle() }
        }
        return self
    }

    /// Passes clicks on to the widget behind this one.
    package func ignoringClicks() -> Self { with { $0.set("can-target", false) } }
}
