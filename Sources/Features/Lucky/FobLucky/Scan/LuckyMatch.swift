import FobLinux
import FobOTP
import FobText
import FobVault

/// A lucky code, with its time and its account.
package struct LuckyMatch: Equatable, Sendable {
    package let code: String
    package let kind: PatternKind
    package let time: UnixTime
    package let account: Account

    package var odds: Int { kind.odds(length: code.count) ?? 1 }

    /// A label such as "in 3 days", "now" or "2 min ago".
    package func relativeTime(from now: UnixTime) -> String {
        guard time <= now else { return "in \(TimeFormat.duration(time - now))" }
        let isCurrent = now < (account.generator.expiry(at: time) ?? 0)
        return isCurrent ? "now" : "\(TimeFormat.duration(now - time)) ago"
    }

    package var json: JSON {
        [
            "time": time, "code": code, "kind": kind.name, "issuer": account.issuer, "name": account.name,
            "account_id": account.id.description, "odds": odds,
        ]
    }
}
