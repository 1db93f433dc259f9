internal import CFobAdwaita

/// A closure that C code holds, and releases when it has no more use for it.
@MainActor final class Callback<Input, Output> {
    let run: (Input) -> Output

    private init(_ run: @escaping (Input) -> Output) { self.run = run }

    static func retain(_ run: @escaping (Input) -> Output) -> gpointer {
        Unmanaged.passRetained(Callback(run)).toOpaque()
    }

    static func call(_ data: gpointer?, _ input: Input) -> Output? {
        data.map { Unmanaged<Callback>.fromOpaque($0).takeUnretainedValue().run(input) }
    }
}

func releaseCallback(_ data: gpointer?) { if let data { Unmanaged<AnyObject>.fromOpaque(data).release() } }

/// One emission of a signal. Argument 0 is the sender.
package struct SignalEmission {
    fileprivate let arguments: UnsafeBufferPointer<GValue>
    fileprivate let result: UnsafeMutablePointer<GValue>?

    subscript<Value: Unboxable>(index: Int) -> Value {
        withUnsafePointer(to: arguments[index]) { Value(unboxing: $0) }
    }

    package func enumeration(at index: Int) -> Int32 {
        withUnsafePointer(to: arguments[index]) { g_value_get_enum($0) }
    }

    /// Stops other handlers from running.
    @MainActor package func markHandled() { setResult(true) }

    package func pointer(at index: Int) -> UnsafeMutableRawPointer? {
        withUnsafePointer(to: arguments[index]) { g_value_peek_pointer($0) }
    }

    @MainActor func setResult(_ value: some ValueConvertible) {
        var value = value.boxed
        g_value_transform(&value, result)
        g_value_unset(&value)
    }
}

extension Object {
    /// Connects a handler to a signal. The object owns the handler.
    ///
    /// - Parameter observer: The handler is disconnected when this other object is freed.
    package func on(
        _ signal: String, whileAlive observer: Object? = nil, _ handler: @escaping (SignalEmission) -> Void
    ) {
        guard isAlive else { return }
        let data = Callback.retain(handler)
        let closure = g_closure_new_simple(guint(MemoryLayout<UInt>.size * 4), data)
        g_closure_add_finalize_notifier(closure, data) { data, _ in releaseCallback(data) }
        g_closure_set_meta_marshal(closure, data) { _, result, count, arguments, _, data in
            _ = Callback<SignalEmission, Void>.call(
                data, SignalEmission(arguments: .init(start: arguments, count: Int(count)), result: result))
        }
        if let observer { g_object_watch_closure(observer.pointer(), closure) }
        g_signal_connect_closure(raw, signal, closure, 0)
    }

    /// Calls `handler` with each new value of a property, unless a binding set it.
    func onEdit<Value: Unboxable>(of property: String, _ handler: @escaping (Value) -> Void) {
        on("notify::\(property)") { [self] _ in if !Binding.isRunning { handler(get(property)) } }
    }
}

/// Awaits one of GIO's asynchronous calls. `finish` runs while its result is valid.
@MainActor func awaitResult<Value: Sendable>(
    of start: (GAsyncReadyCallback, gpointer) -> Void, finish: @escaping (OpaquePointer?) -> Value
) async -> Value {
    await withCheckedContinuation { continuation in
        start(
            { _, result, data in
                _ = Callback<OpaquePointer?, Void>.call(data, result)
                releaseCallback(data)
            }, Callback<OpaquePointer?, Void>.retain { continuation.resume(returning: finish($0)) })
    }
}
