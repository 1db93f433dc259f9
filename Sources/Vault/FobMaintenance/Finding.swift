/// One result of `fob doctor`.
package struct Finding: Equatable, Sendable {
    package enum Status: String, Sendable {
        case ok = "ok"
        case warning = "warning"
        case problem = "problem"
    }

    package let check: String
    package let status: Status
    package let message: String

    package init(_ check: String, _ status: Status, _ message: String) {
        self.check = check
        self.status = status
        self.message = message
    }

    /// A wrong clock is the usual cause of a rejected code.
    package static func clock(isSynchronised: Bool?) -> Finding {
        let advice = "'fob verify' with a code from your phone measures it."
        return switch isSynchronised {
        case true?: Finding("clock", .ok, "The clock is synchronised.")
        case false?:
            Finding(
                "clock", .warning,
                "The clock is not synchronised, so codes may be rejected. Run 'timedatectl set-ntp true'; \(advice)"
            )
        case nil:
            Finding("clock", .warning, "The system will not say if the clock is synchronised. \(advice)")
        }
    }

    package static func memory(canLock: Bool) -> Finding {
        canLock
            ? Finding("memory", .ok, "Keys are kept out of swap and core dumps.")
            : Finding(
                "memory", .warning, "Memory cannot be locked, so keys may reach swap. Raise 'ulimit -l'.")
    }
}
