import FobClipboard
import FobDBus
import FobLinux
import FobLucky
import FobText

/// The notices that are on the desktop, and what a click on one does.
final class NotificationPresenter {
    private let home: Path
    private let onChange: () -> Void
    private var connection: NotificationService?
    private var posted: [UInt32: LuckyNotification] = [:]
    private var clicked: [LuckyNotification] = []

    /// - Parameter onChange: Called when what the desktop may show, or can, has changed.
    init(home: Path, onChange: @escaping () -> Void) { (self.home, self.onChange) = (home, onChange) }

    var events: FileDescriptor? { connection?.events }

    func isScreenLocked() -> Bool { Logind.isAnyScreenLocked() || (try? desktop())?.isScreenSaverOn == true }

    func show(_ event: NotificationPolicy.Event) throws {
        switch event {
        case .post(let notice):
            // Asking the desktop whether it is locked may have taken a while.
            let now = WallClock.system.now
            guard notice.validity.contains(now) else { return }
            let id = try desktop().post(
                notice.title, notice.body, for: notice.validity.upperBound - now, action: "Copy and collect")
            posted[id] = notice
        case .withdraw(let notice):
            guard let id = posted.first(where: { $0.value == notice })?.key else { return }
            posted[id] = nil
            try desktop().withdraw(id)
        case .remind:
            try desktop().post("Lucky codes are paused", "Unlock Fob, and it will look another week ahead.")
        }
    }

    func followClicks(clipboardTimeout: UInt64) throws {
        connection?.process()
        while let notice = clicked.popLast() {
            reportingTrouble { try notice.recordClick(in: home) }
            guard notice.validity.contains(WallClock.system.now) else { continue }
            do {
                let outcome = try Clipboard(home: home, environment: .ofDesktopSession, terminal: nil).copy(
                    notice.code, timeout: clipboardTimeout)
                if outcome == .unprotected {
                    try desktop().post("Copied and collected", Clipboard.unprotectedWarning)
                }
            } catch {
                try desktop().post("Collected, but not copied", Failure(error).description)
            }
        }
    }

    /// Connects when first needed, and again after the desktop has restarted.
    private func desktop() throws -> NotificationService {
        if let connection, connection.events != nil { return connection }
        let desktop = try NotificationService { [weak self] event in
            guard let self else { return }
            switch event {
            case .clicked(let id): if let notice = posted.removeValue(forKey: id) { clicked.append(notice) }
            // The next service gives the same ids to other programs' notifications.
            case .serviceEnded: posted = [:]
            case .serviceBegan, .screenSaverChanged: onChange()
            }
        }
        (connection, posted) = (desktop, [:])
        return desktop
    }
}
