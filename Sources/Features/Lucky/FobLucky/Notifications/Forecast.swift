import FobLinux
import FobOTP
import FobSession
import FobVault

/// The notifications of the coming week. They contain valid future codes, so they are stored in locked memory.
package struct Forecast: Sendable {
    /// Everything that a forecast depends on. A new forecast is needed only when this changes.
    package struct Inputs: Hashable {
        fileprivate let accounts: [Account]
        fileprivate let kinds: Set<PatternKind>
        fileprivate let notificationsPerDay: Int
        fileprivate let clipboardTimeout: UInt64
        fileprivate let hidesCodes: Bool
        /// The eight local midnights that bound the seven days, starting with today's.
        fileprivate let midnights: [UnixTime]

        package init(_ records: Records, at now: UnixTime) {
            let preferences = records.luckyPreferences
            accounts = records.accounts.active.filter {
                $0.generator.period != nil && !preferences.isMuted($0)
            }
            kinds = preferences.chosenKinds
            notificationsPerDay = records.settings.notificationsPerDay
            clipboardTimeout = records.settings.clipboardTimeout
            hidesCodes = records.settings.hidesCodes
            midnights = (0...7).map { TimeFormat.midnight(daysAfter: $0, now) }
        }
    }

    /// The time at which the forecast runs out.
    package let end: UnixTime
    package let clipboardTimeout: UInt64
    private let encodedNotifications: Secret
    private let hidesCodes: Bool

    /// Makes a forecast that has no notifications.
    package init(until end: UnixTime) {
        self.end = end
        clipboardTimeout = 0
        encodedNotifications = Secret([])
        hidesCodes = false
    }

    /// Picks the rarest codes of each day.
    ///
    /// The part of today that has passed counts too, so that a new forecast never exceeds the daily limit.
    package init(_ inputs: Inputs) throws {
        var encoded = SecretBuilder()
        for (dayStart, dayEnd) in zip(inputs.midnights, inputs.midnights.dropFirst()) {
            var scan = Scan(inputs.accounts, for: inputs.kinds, from: dayStart, .until(dayEnd))
            scan.threads = 1
            for match in try scan.rarest(inputs.notificationsPerDay, from: dayStart).map(scan.match) {
                encoded.append(bigEndian: match.time)
                encoded.append(bigEndian: match.account.generator.expiry(at: match.time) ?? 0)
                encoded.append(sized: match.code)
                encoded.append(sized: match.account.label)
                encoded.append(match.account.id.bytes)
            }
        }
        end = inputs.midnights.last ?? 0
        clipboardTimeout = inputs.clipboardTimeout
        encodedNotifications = encoded.secret
        hidesCodes = inputs.hidesCodes
    }

    /// The notifications whose codes are current, and the time of the next one.
    ///
    /// Only current codes are copied out of locked memory.
    package func notifications(at now: UnixTime) -> (current: [LuckyNotification], nextTime: UnixTime?) {
        var reader = ByteReader(encodedNotifications)
        var current: [LuckyNotification] = []
        while let time = try? reader.number(UnixTime.self), let expiry = try? reader.number(UnixTime.self),
            let code = try? reader.sized(), let label = try? reader.sized(), let id = try? reader.id()
        {
            guard time <= now else { return (current, time) }
            guard now < expiry else { continue }
            current.append(
                LuckyNotification(
                    validity: time..<expiry, code: code.revealText(), accountLabel: label.revealText(),
                    accountID: id, hidesCode: hidesCodes))
        }
        return (current, nil)
    }
}

extension Scan {
    private typealias Rank = (odds: Int, tiebreaker: UInt64)

    /// The `count` least likely hits that begin at `start` or later, in order of time.
    fileprivate func rarest(_ count: Int, from start: UnixTime) -> [ScanHit] {
        var rarest: [(hit: ScanHit, rank: Rank)] = []
        for batch in blockingBatches {
            rarest += batch.hits.filter { $0.time >= start }.map { ($0, rank(of: $0)) }
            rarest = Array(rarest.sorted { $0.rank > $1.rank }.prefix(count))
        }
        return rarest.map(\.hit).sorted { $0.time < $1.time }
    }

    private func rank(of hit: ScanHit) -> Rank {
        let odds = hit.kind.odds(length: account(of: hit).generator.digits) ?? 0
        // A hash of the time breaks ties. Otherwise the hours after midnight would win them all.
        return (odds, hit.time &* 0x9E37_79B9_7F4A_7C15)
    }
}
