internal import CFobAdwaita
import Glibc

@MainActor package enum MainLoop {
    private static var isServing = false

    /// Makes GLib's main loop run the main actor's tasks.
    static func serveMainActor() {
        guard !isServing else { return }
        isServing = true
        g_unix_fd_add(
            _dispatch_get_main_queue_handle_4CF(), G_IO_IN,
            { descriptor, _, _ in
                var count: UInt64 = 0
                _ = read(descriptor, &count, 8)
                _dispatch_main_queue_callback_4CF(nil)
                return 1
            }, nil)
    }

    /// Starts the waiting tasks now, so that their background threads work while the main thread is busy.
    package static func runPendingTasks() { _dispatch_main_queue_callback_4CF(nil) }

    /// Runs `work` after the current event has been handled, and before the next event or frame.
    package static func soon(_ work: @escaping () -> Void) {
        g_idle_add_full(
            G_PRIORITY_HIGH, Self.callOnce, Callback<Void, Void>.retain(work), { releaseCallback($0) })
    }

    /// Updates the widgets from the models immediately.
    package static func flush() { Binding.runPendingUpdates() }

    package static func after(seconds: Double, _ work: @escaping () -> Void) {
        g_timeout_add_full(
            G_PRIORITY_DEFAULT, guint((max(0, seconds) * 1000).rounded(.up)), Self.callOnce,
            Callback<Void, Void>.retain(work),
            { releaseCallback($0) })
    }

    private static let callOnce: GSourceFunc = { data in
        _ = Callback<Void, Void>.call(data, ())
        return 0
    }
}
