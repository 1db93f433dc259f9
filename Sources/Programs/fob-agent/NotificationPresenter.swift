import FobClipboard
import FobDBus
import FobLinux
import FobLucky
import FobText

/// Shows notifications on the desktop, and handles clicks on them.
final class NotificationPresenter {
    private let home: Path
    private let onChange: () -> Void
    private var connection: NotificationService?
    private var posted: [UInt32: LuckyNotification] = [:]
    private var clicked: [LuckyNotification] = []

    /// - Parameter onChange: Called when the screen saver changes state, or a notification service starts.
    init(home: Path, onChange: @escaping () -> Void) {
        self.home = home
        self.onChange = onChange
    }

    var events: FileDescriptor? { connection?.events }

    func isScreenLocked() -> Bool {
        Logind.isAnyScreenLocked() || ((try? connectedService())?.isScreenSaverOn ?? false)
    }

    func perform(_ event: NotificationPolicy.Event) throws {
        switch event {
        case .post(let notification):
            // Asking the desktop whether it is locked may have taken a while.
            let now = WallClock.system.now
            guard notification.validity.contains(now) else { return }
            let id = try connectedService().post(
                notification.title, notification.body, for: notification.validity.upperBound - now,
                action: "Copy and collect")
            posted[id] = notification
        case .withdraw(let notification):
            guard let id = posted.first(where: { $0.value == notification })?.key else { return }
            posted[id] = nil
            try connectedService().withdraw(id)
        case .remindToUnlock:
            try connectedService().post(
                "Lucky code notifications are paused", "Unlock Fob to get them for another week.")
        }
    }

    func handleClicks(clipboardTimeout: UInt64) throws {
        connection?.process()
        while let notification = clicked.popLast() {
            loggingErrors { try notification.recordClick(in: home) }
            guard notification.validity.contains(WallClock.system.now) else { continue }
            do {
                let outcome = try Clipboard(home: home, environment: .ofDesktopSession, terminal: nil).copy(
                    notification.code, timeout: clipboardTimeout)
                if outcome == .unprotected {
                    try connectedService().post(
                        "The code was copied and collected", Clipboard.unprotectedWarning)
                }
            } catch {
                try connectedService().post(
                    "The code was collected, but not copied", Failure(error).description)
            }
        }
    }

    /// Connects when first needed, and again after the desktop has restarted.
    private func connectedService() throws -> NotificationService {
        if let connection, connection.events != nil { return connection }
        let service = try NotificationService { [weak self] event in
            guard let self else { return }
            switch event {
            case .clicked(let id):
                if let notification = posted.removeValue(forKey: id) { clicked.append(notification) }
            // The next service may give the same ids to other programs' notifications.
            case .serviceStopped: posted = [:]
            case .serviceStarted, .screenSaverChanged: onChange()
            }
        }
        connection = service
        posted = [:]
        return service
    }
}
