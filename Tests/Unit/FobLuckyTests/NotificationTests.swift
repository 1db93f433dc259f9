import FobLinux
import FobSession
import FobTestSupport
import FobVault
import Testing

@testable import FobLucky

/// Forecasts block their thread, which must not be one of the few that run the scan's tasks.
@MainActor struct NotificationTests {
    private let now: UnixTime = 1_700_000_000
    private var records: Records

    init() throws { records = try Records((0..<40).map { try .totp("Site \($0)") }) }

    private func forecast(at time: UnixTime? = nil) throws -> Forecast {
        try Forecast(Forecast.Inputs(records, at: time ?? now))
    }

    private func notifications(in forecast: Forecast) -> [LuckyNotification] {
        var all = [LuckyNotification]()
        var time = UnixTime(0)
        while let next = forecast.notifications(at: time).nextTime {
            all += forecast.notifications(at: next).current.filter { $0.time == next }
            time = next
        }
        return all
    }

    @Test func eachDayOfTheWeekHasItsThreeRarest() throws {
        let forecast = try forecast()
        let midnights = (0...7).map { TimeFormat.midnight(daysAfter: $0, now) }
        let all = notifications(in: forecast)
        #expect(all.count == 21)
        #expect(forecast.end == midnights[7])
        for (start, end) in zip(midnights, midnights.dropFirst()) {
            let scan = Scan(
                records.accounts.active, for: LuckyPreferences().chosenKinds, from: start, .until(end))
            let odds = try scan.blockingBatches.flatMap(\.hits).map(scan.match).map(\.odds).sorted(by: >)
            let picked = all.filter { (start..<end).contains($0.time) }.compactMap {
                PatternKind(of: $0.code)?.odds(length: 6)
            }
            #expect(picked.sorted(by: >) == Array(odds.prefix(3)))
            #expect(odds.count > 20)
        }
        #expect(try notifications(in: self.forecast(at: midnights[1] - 1)) == all)
    }

    @Test mutating func preferencesAndSettingsChangeTheForecast() throws {
        let before = Forecast.Inputs(records, at: now)
        records.collect(
            LuckyMatch(
                code: "777777", kind: try kind("sextuples"), time: 1, account: records.accounts.active[0]))
        #expect(Forecast.Inputs(records, at: now) == before)
        for account in records.accounts.active.dropFirst() {
            records.luckyPreferences.set(account, muted: true)
        }
        records.luckyPreferences.set(PatternKind.all, chosen: false)
        records.luckyPreferences.set([try kind("trips")], chosen: true)
        try records.settings.set(.notificationsPerDay, to: "5")
        let all = try notifications(in: forecast())
        #expect(all.count == 35)
        #expect(
            all.allSatisfy {
                $0.accountLabel == "Site 0 (me)" && PatternKind(of: $0.code)?.name == "trips"
            })
    }

    @Test func aNotificationIsShownExactlyWhileItsCodeIsCurrent() throws {
        var policy = NotificationPolicy()
        policy.forecast = try forecast()
        let first = try notifications(in: forecast())[0]
        let second = try notifications(in: forecast())[1]
        func events(_ time: UnixTime, isPrivate: Bool = true) -> [NotificationPolicy.Event] {
            policy.events(at: time) { isPrivate }
        }

        #expect(events(first.time - 1) == [])
        #expect(policy.nextChange(after: first.time - 1) == first.time)
        #expect(events(first.time) == [.post(first)])
        #expect(policy.nextChange(after: first.time) == first.time + 30)
        policy.forecast = try forecast()
        #expect(events(first.time + 29) == [])
        #expect(events(first.time + 30) == [.withdraw(first)])
        #expect(events(first.time + 5) == [], "a clock that is set back repeats nothing")

        #expect(events(second.time, isPrivate: false) == [])
        #expect(events(second.time + 9) == [.post(second)])
        #expect(events(second.time + 10, isPrivate: false) == [.withdraw(second)])
    }

    @Test func aClockJumpShowsNothingStaleAndTheForecastsEndRemindsOnce() throws {
        var policy = NotificationPolicy()
        policy.forecast = try forecast()
        let all = try notifications(in: forecast())
        let end = try forecast().end
        func events(_ time: UnixTime) -> [NotificationPolicy.Event] { policy.events(at: time) { true } }

        #expect(events(all[0].time) == [.post(all[0])])
        #expect(events(all[9].time + 30) == [.withdraw(all[0])])
        #expect(events(all[10].time) == [.post(all[10])])
        #expect(events(all[10].time - 1) == [.withdraw(all[10])])
        #expect(events(all[11].time) == [.post(all[11])])
        policy.forecast = Forecast(until: end)
        #expect(events(all[11].time) == [.withdraw(all[11])])
        #expect(events(end + 86_400) == [.remindToUnlock])
        #expect(events(end + 90_000) == [])
        #expect(policy.nextChange(after: end + 90_000) == nil)
    }
}
