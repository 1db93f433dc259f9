import FobLinux
import FobOTP
import FobSession
import FobVault

/// The notices of the coming week. They are valid future codes, so they stay in locked memory.
package struct Forecast: Sendable {
    /// What a forecast is made from. While its hash is the same, there is no need for a new one.
    package struct Inputs: Hashable {
        fileprivate let accounts: [Account]
        fileprivate let kinds: Set<PatternKind>
        fileprivate let perDay: Int
        fileprivate let clipboardTimeout: UInt64
        fileprivate let hidesCodes: Bool
        /// The local midnights from today's to that of a week on.
        fileprivate let midnights: [UnixTime]

        package init(_ records: Records, at now: UnixTime) {
            let choices = records.luckyPreferences
            accounts = records.accounts.active.filter { $0.generator.period != nil && !choices.isMuted($0) }
            kinds = choices.chosenKinds
            perDay = records.settings.notificationsPerDay
            clipboardTimeout = records.settings.clipboardTimeout
            hidesCodes = records.settings.hidesCodes
            midnights = (0...7).map { TimeFormat.midnight(daysAfter: $0, now) }
        }
    }

    /// When it runs out.
    package let end: UnixTime
    package let clipboardTimeout: UInt64
    private let storage: Secret
    private var hidesCodes = false

    /// One with no notices.
    package init(until end: UnixTime) { (self.end, clipboardTimeout, storage) = (end, 0, Secret([])) }

    /// Picks the rarest of each whole day, its past included, so that starting again brings no more of them.
    package init(_ basis: Inputs) throws {
        var notices = SecretBuilder()
        for (start, end) in zip(basis.midnights, basis.midnights.dropFirst()) {
            var scan = Scan(basis.accounts, for: basis.kinds, from: start, .until(end))
            scan.threads = 1
            for sighting in try scan.rarest(basis.perDay, from: start).map(scan.match) {
                notices.append(bigEndian: sighting.time)
                notices.append(bigEndian: sighting.account.generator.expiry(at: sighting.time) ?? 0)
                notices.append(sized: sighting.code)
                notices.append(sized: sighting.account.label)
                notices.append(sighting.account.id.bytes)
            }
        }
        (end, clipboardTimeout, storage) = (basis.midnights.last ?? 0, basis.clipboardTimeout, notices.secret)
        hidesCodes = basis.hidesCodes
    }

    /// The notices whose codes are current, and when the next one begins. No other leaves locked memory.
    package func notifications(at now: UnixTime) -> (current: [LuckyNotification], nextTime: UnixTime?) {
        var (reader, current) = (ByteReader(storage), [LuckyNotification]())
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
    /// The `count` least likely hits that begin at `start` or later, in order of time.
    fileprivate func rarest(_ count: Int, from start: UnixTime) -> [ScanHit] {
        func rank(_ hit: ScanHit) -> (Int, UInt64) {
            // Ties are scattered over the day, or the small hours would win them all.
            (hit.kind.odds(length: account(of: hit).generator.digits) ?? 0, hit.time &* 0x9E37_79B9_7F4A_7C15)
        }
        var best: [(hit: ScanHit, rank: (Int, UInt64))] = []
        for stretch in blockingBatches {
            best += stretch.hits.filter { $0.time >= start }.map { ($0, rank($0)) }
            best = Array(best.sorted { $0.rank > $1.rank }.prefix(count))
        }
        return best.map(\.hit).sorted { $0.time < $1.time }
    }
}
