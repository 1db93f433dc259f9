import FobText

/// The result of one check of the vault, its copies or the system.
package struct Diagnostic: Equatable, Sendable {
    package enum Status: String, Sendable {
        case ok = "ok"
        case warning = "warning"
        case problem = "problem"
    }

    /// The ids of this module's checks. Scripts see them, so they never change.
    package enum Check {
        package static let vault = "vault"
        package static let accounts = "accounts"
        package static let recovery = "recovery"
        package static let backups = "backups"
        package static let sync = "sync"
        /// The check that the vault has a copy on another disk.
        package static let copies = "copies"
        /// The check for records that other computers have purged.
        package static let purged = "purged"
        package static let files = "files"
        package static let agent = "agent"
        /// The check that the agent accepts the PIN or the fingerprint.
        package static let pin = "pin"
        /// The check of the fingerprint reader.
        package static let fingerprint = "fingerprint"
        package static let clock = "clock"
        package static let memory = "memory"
    }

    /// The id of the check.
    package let check: String
    package let status: Status
    package let message: Message

    package init(_ check: String, _ status: Status, _ message: Message, remedy: (any Remedy)? = nil) {
        self.check = check
        self.status = status
        self.message = message.suggesting(remedy)
    }

    /// Checks the clock, because a wrong one is the usual cause of a rejected code.
    ///
    /// - Parameter isSynchronized: `nil` if the system does not report it.
    package static func clock(isSynchronized: Bool?) -> Diagnostic {
        guard let isSynchronized else {
            return Diagnostic(
                Check.clock, .warning, "The system does not report whether the clock is synchronized.",
                remedy: MaintenanceRemedy.measureClock)
        }
        guard isSynchronized else {
            return Diagnostic(
                Check.clock, .warning, "The clock is not synchronized, so codes may be rejected.",
                remedy: MaintenanceRemedy.synchronizeClock)
        }
        return Diagnostic(Check.clock, .ok, "The clock is synchronized.")
    }

    package static func memory(canLock: Bool) -> Diagnostic {
        guard canLock else {
            return Diagnostic(
                Check.memory, .warning, "Memory cannot be locked, so keys may reach swap.",
                remedy: MaintenanceRemedy.raiseMemoryLockLimit)
        }
        return Diagnostic(Check.memory, .ok, "Keys are kept out of swap and core dumps.")
    }
}
