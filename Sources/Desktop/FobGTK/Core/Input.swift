internal import CFobAdwaita

extension Widget {
    /// - Parameter capturing: Whether the controller gets events before the widget's children do.
    func addController(_ type: GType, capturing: Bool = false, _ properties: Properties = [:]) -> Object {
        let controller = Object(borrowing: Self.new(type, properties))
        if capturing { controller.set("propagation-phase", GTK_PHASE_CAPTURE.number) }
        gtk_widget_add_controller(pointer(), OpaquePointer(g_object_ref(controller.raw)))
        return controller
    }
}

/// The condition under which a widget's shortcut is active.
package enum ShortcutScope {
    /// The focus is inside the widget, and no child handles the key.
    case within
    /// The focus is inside the widget. The shortcut takes the key before any child sees it.
    case beforeChildren
    /// The widget is visible, and no other widget handles the key.
    case anywhere
}

extension Chainable where Self: Widget {
    /// Adds a keyboard shortcut. If `run` returns false, the key press goes on to other handlers.
    ///
    /// - Parameter keys: The shortcut in GTK's syntax, such as `<Control>n|Insert`.
    @discardableResult package func onShortcut(
        _ keys: String, _ shortcutScope: ShortcutScope = .within, _ run: @escaping () -> Bool
    ) -> Self {
        let action = gtk_callback_action_new(
            { _, _, data in (Callback<Void, Bool>.call(data, ()) ?? false).flag },
            Callback<Void, Bool>.retain(run),
            { releaseCallback($0) })
        let scope = shortcutScope == .anywhere ? GTK_SHORTCUT_SCOPE_GLOBAL : GTK_SHORTCUT_SCOPE_LOCAL
        gtk_shortcut_controller_add_shortcut(
            addController(
                gtk_shortcut_controller_get_type(), capturing: shortcutScope == .beforeChildren,
                ["scope": scope.number]
            ).opaque,
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action))
        return self
    }

    @discardableResult package func shortcuts(
        _ menuActions: [MenuAction], _ shortcutScope: ShortcutScope = .anywhere
    )
        -> Self
    {
        for menuAction in menuActions where !menuAction.shortcut.isEmpty {
            onShortcut(menuAction.shortcut, shortcutScope) { [self] in
                guard isMapped, menuAction.isEnabled() else { return false }
                menuAction.run()
                return true
            }
        }
        return self
    }

    /// Reports every key press and click inside the widget, without consuming it.
    @discardableResult package func onActivity(_ run: @escaping () -> Void) -> Self {
        addController(gtk_event_controller_key_get_type(), capturing: true).on("key-pressed") { _ in run() }
        addController(gtk_gesture_click_get_type(), capturing: true, ["button": 0]).on("pressed") { _ in run()
        }
        return self
    }

    package func onSecondaryClick(_ run: @escaping () -> Void) -> Self {
        addController(gtk_gesture_click_get_type(), ["button": 3]).on("released") { _ in run() }
        return self
    }

    package func onFocus(_ run: @escaping () -> Void) -> Self {
        addController(gtk_event_controller_focus_get_type()).on("enter") { _ in run() }
        return self
    }

    /// Lets the widget be dragged onto another reorderable one. The drag carries only an index, within this app.
    package func reorderable(index: @escaping () -> Int?, move: @escaping (_ from: Int, _ to: Int) -> Void)
        -> Self
    {
        let source = addController(gtk_drag_source_get_type(), ["actions": GDK_ACTION_MOVE.number])
        source.on("prepare") { [self] emission in
            guard var value = index()?.boxed else { return }
            let picture = Object(taking: gtk_widget_paintable_new(pointer()).map(gpointer.init))
            let snapshot = Object(taking: gdk_paintable_get_current_image(picture.opaque).map(gpointer.init))
            gtk_drag_source_set_icon(
                source.opaque, snapshot.opaque, Int32(emission[1] as Double), Int32(emission[2] as Double))
            emission.setResult(Object(taking: gdk_content_provider_new_for_value(&value)))
        }
        let target = addController(gtk_drop_target_get_type(), ["actions": GDK_ACTION_MOVE.number])
        var type = g_type_from_name("gint")
        gtk_drop_target_set_gtypes(target.opaque, &type, 1)
        target.on("drop") { emission in
            guard let value = emission.pointer(at: 1), let index = index() else { return }
            move(Int(unboxing: value.assumingMemoryBound(to: GValue.self)), index)
            emission.setResult(true)
        }
        return self
    }
}
