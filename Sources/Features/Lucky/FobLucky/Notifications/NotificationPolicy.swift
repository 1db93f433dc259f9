import FobLinux

/// Decides which notifications should be on the screen.
///
/// It compares the forecast with the time that it is given and has no timers, so a clock change or a suspend cannot
/// confuse it.
package struct NotificationPolicy {
    package enum Event: Equatable {
        case post(LuckyNotification)
        case withdraw(LuckyNotification)
        /// The forecast has run out, and the user must unlock the vault to get another.
        case remindToUnlock
    }

    /// The forecast, or `nil` while notifications are off.
    package var forecast: Forecast?
    /// How many notifications were due at the last call of ``events(at:isScreenUnlocked:)``, but were not posted
    /// because the screen was locked.
    package private(set) var heldBackCount = 0
    private var showing: [LuckyNotification] = []
    /// The notifications that were posted. Neither a clock that is set back nor a new forecast repeats one of them.
    private var history: [LuckyNotification] = []
    /// The end of the last forecast for which the reminder was posted.
    private var remindedForecastEnd: UnixTime?

    private static let historyLimit = 2000

    package init() {}

    /// What to do to bring the screen up to date.
    ///
    /// - Parameter isScreenUnlocked: Asks the desktop. That is slow, so it is called only when the answer matters.
    package mutating func events(at now: UnixTime, isScreenUnlocked: () -> Bool) -> [Event] {
        let current = forecast?.notifications(at: now).current ?? []
        let due = current.filter { !history.contains(where: $0.isSame) }
        let needsReminder = forecast.map { now >= $0.end && remindedForecastEnd != $0.end } ?? false
        let hasSomethingToShow = needsReminder || !due.isEmpty || !showing.isEmpty
        let mayShow = hasSomethingToShow && isScreenUnlocked()
        heldBackCount = mayShow ? 0 : due.count

        let withdrawn = showing.filter { !mayShow || !current.contains(where: $0.isSame) }
        showing.removeAll(where: withdrawn.contains)
        var events = withdrawn.map(Event.withdraw)
        guard mayShow else { return events }

        showing += due
        history = (history + due).suffix(Self.historyLimit)
        events += due.map(Event.post)
        if needsReminder {
            remindedForecastEnd = forecast?.end
            events.append(.remindToUnlock)
        }
        return events
    }

    /// Records that the desktop did not accept an event, so that it is returned again while it is still due.
    package mutating func retryLater(_ event: Event) {
        switch event {
        case .post(let notification):
            showing.removeAll(where: notification.isSame)
            history.removeAll(where: notification.isSame)
        case .remindToUnlock: remindedForecastEnd = nil
        case .withdraw: break
        }
    }

    /// The next time at which there may be an event, if nothing else changes.
    package func nextChange(after now: UnixTime) -> UnixTime? {
        let expiries = showing.map(\.validity.upperBound)
        let forecastTimes = [forecast?.notifications(at: now).nextTime, forecast?.end].compactMap(\.self)
        return (expiries + forecastTimes).filter { $0 > now }.min()
    }
}

extension LuckyNotification {
    /// The label is ignored, so that renaming an account does not post its notification again.
    fileprivate func isSame(as other: LuckyNotification) -> Bool {
        validity == other.validity && code == other.code
    }
}
