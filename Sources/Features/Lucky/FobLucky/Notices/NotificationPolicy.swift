import FobLinux

/// Decides what should be on the screen. It goes by the time it is told, so no jump or suspend can confuse it.
package struct NotificationPolicy {
    package enum Event: Equatable {
        case post(LuckyNotification)
        case withdraw(LuckyNotification)
        /// The forecast has run out, and only an unlock can bring another.
        case remind
    }

    /// `nil` while notifications are off.
    package var forecast: Forecast?
    private var shown: [LuckyNotification] = []
    /// So that neither a clock that is set back nor a new forecast repeats one.
    private var announced: [LuckyNotification] = []
    private var remindedOf: UnixTime?

    package init() {}

    /// - Parameter isPrivate: Whether the screen is unlocked. It is asked only when the answer matters.
    package mutating func events(at now: UnixTime, isScreenUnlocked isPrivate: () -> Bool) -> [Event] {
        let current = forecast?.notifications(at: now).current ?? []
        let fresh = current.filter { notice in !announced.contains(where: notice.isSame) }
        let isOver = forecast.map { now >= $0.end && remindedOf != $0.end } ?? false
        let mayShow = (isOver || !(fresh + shown).isEmpty) && isPrivate()

        let gone = shown.filter { notice in !mayShow || !current.contains(where: notice.isSame) }
        shown.removeAll(where: gone.contains)
        guard mayShow else { return gone.map(Event.withdraw) }
        shown += fresh
        announced = (announced + fresh).suffix(2000)
        if isOver { remindedOf = forecast?.end }
        return gone.map(Event.withdraw) + fresh.map(Event.post) + (isOver ? [.remind] : [])
    }

    /// Says that the desktop did not take an event, which then comes again while it is due.
    package mutating func retryLater(_ event: Event) {
        switch event {
        case .post(let notice):
            shown.removeAll(where: notice.isSame)
            announced.removeAll(where: notice.isSame)
        case .remind: remindedOf = nil
        case .withdraw: break
        }
    }

    /// When there may next be an event, if nothing else changes.
    package func nextChange(after now: UnixTime) -> UnixTime? {
        (shown.map(\.validity.upperBound)
            + [forecast?.notifications(at: now).nextTime, forecast?.end].compactMap(\.self))
            .filter { $0 > now }.min()
    }
}

extension LuckyNotification {
    /// Renaming an account does not make its notice a new one.
    fileprivate func isSame(as other: LuckyNotification) -> Bool {
        validity == other.validity && code == other.code
    }
}
