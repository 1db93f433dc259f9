internal import CFobAdwaita

/// A handle on a GObject.
///
/// Handles own nothing, so a closure may capture any of them without making a cycle. A new object lives until the
/// main loop's next iteration, and after that only while GTK holds it, as a parent holds its child. Calls on a handle
/// whose object has been freed do nothing.
@MainActor package class Object {
    private let reference = UnsafeMutablePointer<GWeakRef>.allocate(capacity: 1)

    typealias Properties = KeyValuePairs<String, any ValueConvertible>

    package init(borrowing pointer: UnsafeMutableRawPointer?) { g_weak_ref_init(reference, pointer) }

    convenience init(taking pointer: gpointer?) {
        self.init(borrowing: Self.releasingSoon(pointer))
    }

    isolated deinit {
        g_weak_ref_clear(reference)
        reference.deallocate()
    }

    /// Creates an object that lives until the main loop's next iteration.
    static func new(_ type: GType, _ properties: Properties = [:]) -> gpointer? {
        var names = properties.map { g_intern_string($0.key) }
        var values = properties.map { $0.value.boxed }
        defer { for index in values.indices { g_value_unset(&values[index]) } }
        return releasingSoon(g_object_new_with_properties(type, guint(names.count), &names, values))
    }

    private static func releasingSoon(_ pointer: gpointer?) -> gpointer? {
        guard let pointer else { return nil }
        // GTK itself holds a window from its creation until it is destroyed.
        guard
            g_type_check_instance_is_a(
                pointer.assumingMemoryBound(to: GTypeInstance.self), gtk_window_get_type()) == 0
        else { return pointer }
        g_object_take_ref(pointer)
        MainLoop.soon { g_object_unref(pointer) }
        return pointer
    }

    package var raw: UnsafeMutableRawPointer? {
        guard let pointer = g_weak_ref_get(reference) else { return nil }
        g_object_unref(pointer)
        return pointer
    }

    var opaque: OpaquePointer? { OpaquePointer(raw) }

    package func pointer<Instance>() -> UnsafeMutablePointer<Instance>? {
        raw?.assumingMemoryBound(to: Instance.self)
    }

    package var isAlive: Bool { raw != nil }

    func set(_ name: String, _ value: some ValueConvertible) {
        guard isAlive else { return }
        var value = value.boxed
        g_object_set_property(pointer(), name, &value)
        g_value_unset(&value)
    }

    func get<Value: Unboxable>(_ name: String) -> Value {
        var value = Value.placeholder.boxed
        defer { g_value_unset(&value) }
        if isAlive { g_object_get_property(pointer(), name, &value) }
        return Value(unboxing: &value)
    }

    /// Sets a property only if its value differs, because setting some properties makes GTK redo the layout.
    func update<Value: Unboxable & Equatable>(_ name: String, _ value: Value) {
        if get(name) != value { set(name, value) }
    }

    /// Retains `companion` until the object is freed.
    func retain(_ companion: AnyObject) {
        guard isAlive else { return }
        g_object_weak_ref(
            pointer(), { data, _ in releaseCallback(data) },
            Unmanaged.passRetained(companion).toOpaque())
    }
}
