import FobText

/// One result of `fob doctor`.
package struct Diagnostic: Equatable, Sendable {
    package enum Status: String, Sendable {
        case ok = "ok"
        case warning = "warning"
        case problem = "problem"
    }

    package let check: String
    package let status: Status
    package let message: Message

    package init(_ check: String, _ status: Status, _ message: Message) {
        self.check = check
        self.status = status
        self.message = message
    }

    /// A wrong clock is the usual cause of a rejected code.
    package static func clock(isSynchronized: Bool?) -> Diagnostic {
        let advice = "'fob verify' with a code from your phone measures it."
        return switch isSynchronized {
        case true?: Diagnostic("clock", .ok, "The clock is synchronized.")
        case false?:
            Diagnostic(
                "clock", .warning,
                "The clock is not synchronized, so codes may be rejected. Run 'timedatectl set-ntp true'; \(advice)"
            )
        case nil:
            Diagnostic("clock", .warning, "The system will not say if the clock is synchronized. \(advice)")
        }
    }

    package static func memory(canLock: Bool) -> Diagnostic {
        canLock
            ? Diagnostic("memory", .ok, "Keys are kept out of swap and core dumps.")
            : Diagnostic(
                "memory", .warning, "Memory cannot be locked, so keys may reach swap. Raise 'ulimit -l'.")
    }
}
