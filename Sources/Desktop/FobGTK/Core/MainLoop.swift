internal import CFobAdwaita
import Glibc

@MainActor package enum MainLoop {
    private static var isServing = false

    /// Has GLib's loop run the main actor's work.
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

    /// Lets the tasks that are waiting begin now, so that their threads work while this one is busy.
    package static func runPendingTasks() { _dispatch_main_queue_callback_4CF(nil) }

    /// Runs `work` once the present event is dealt with, and before the next event or frame.
    package static func soon(_ work: @escaping () -> Void) {
        g_idle_add_full(
            G_PRIORITY_HIGH, Self.once, Callback<Void, Void>.retain(work), { releaseCallback($0) })
    }

    /// Brings the widgets up to date with the models now, rather than soon.
    package static func flush() { Binding.runPendingUpdates() }

    package static func after(seconds: Double, _ work: @escaping () -> Void) {
        g_timeout_add_full(
            G_PRIORITY_DEFAULT, guint((max(0, seconds) * 1000).rounded(.up)), Self.once,
            Callback<Void, Void>.retain(work),
            { releaseCallback($0) })
    }

    private static let once: GSourceFunc = { data in
        _ = Callback<Void, Void>.call(data, ())
        return 0
    }
}
