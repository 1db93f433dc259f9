import Dispatch
import FobDBus
import FobLinux

/// Reports that the screen has locked or that the computer will sleep. The app needs it while no agent holds the key.
final class ScreenLockWatcher {
    private let source: any DispatchSourceRead

    /// Returns `nil` if there is no system bus. A suspend waits until the watcher is released.
    @MainActor init?(onLock: @escaping @MainActor () -> Void) {
        guard let logind = Logind(report: { if $0.isLocking { onLock() } }), let events = logind.events
        else { return nil }
        source = DispatchSource.makeReadSource(fileDescriptor: events.number, queue: .main)
        source.setEventHandler { [source] in
            logind.process(delayingSleep: { true })
            // A lost connection stays readable forever.
            if logind.events == nil { source.cancel() }
        }
        // The descriptor must stay open until the source has stopped watching it.
        source.setCancelHandler { withExtendedLifetime(events) {} }
        source.activate()
        logind.process(delayingSleep: { true })
    }

    deinit { source.cancel() }
}
