import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobVault

/// Remembers which codes ssh has had on this computer, because a server accepts each only once.
///
/// It holds account IDs and times, and no code. Every running askpass program shares it, under a lock.
package struct SSHCodeLog {
    private struct Entry {
        /// What must not be repeated: an account's time step, or a run of ssh.
        let name: String
        let keepUntil: UnixTime
    }

    private let file: Path
    let clock: WallClock

    /// sshd allows two minutes for a login, and the user needs some of that to type a code instead.
    private static let longestWait = 95.0
    /// Entries are kept this long, in case the clock is set back.
    private static let retention: UInt64 = 86_400

    package init(home: Path, clock: WallClock) {
        file = home / "run" / "ssh-codes.json"
        self.clock = clock
    }

    /// Records a request for a code. If the same run of ssh has asked before, its server has rejected an answer.
    package func isRepeatedRequest(from caller: SSHCaller) throws -> Bool {
        guard case .openSSH(let runID) = caller else { return false }
        return try !claim("run \(runID)", until: clock.now)
    }

    /// Returns a code whose time step ssh has not had, and waits for the next step if need be.
    ///
    /// - Parameters:
    ///   - period: The account's period, or `nil` for HOTP, whose counter already keeps codes from repeating.
    ///   - takeCode: Returns the account's current code.
    package func unusedCode(
        of account: RecordID, period: UInt64?, willWait: (Double) -> Void, takeCode: () throws -> Code
    ) throws -> Code {
        guard let period, period > 0 else { return try takeCode() }
        func stepName(endingAt expiry: UnixTime) -> String { "step \(account) \(expiry)" }
        let deadline = clock.preciseNow + Self.longestWait
        while true {
            let now = clock.preciseNow
            let expiry = (UnixTime(now) - UnixTime(now) % period).addingSaturating(period)
            // The step is checked before the code is taken, so that a security key is not touched in vain.
            if !entries().contains(where: { $0.name == stepName(endingAt: expiry) }) {
                let code = try takeCode()
                let codeExpiry = code.expiresAt ?? expiry
                if try claim(stepName(endingAt: codeExpiry), until: codeExpiry) { return code }
                continue
            }
            guard Double(expiry) <= deadline else {
                throw Failure("The current code has been used, and the next one would come too late.")
            }
            willWait(Double(expiry) - now)
            clock.wait(Double(expiry) - now + 0.002)
        }
    }

    /// Adds an entry, unless it is there already.
    private func claim(_ name: String, until time: UnixTime) throws -> Bool {
        try file.parent.makeFolder()
        return try (file.parent / "ssh-codes.lock").withLock {
            let kept = entries().filter { $0.keepUntil > clock.now }
            guard !kept.contains(where: { $0.name == name }) else { return false }
            let all = kept + [Entry(name: name, keepUntil: time.addingSaturating(Self.retention))]
            let json = JSON.object(all.map { JSON.Member($0.name, .string(String($0.keepUntil))) })
            try file.replace(with: Array(json.text.utf8))
            return true
        }
    }

    private func entries() -> [Entry] {
        let json = try? JSON(parsing: file.open().readAll(limit: 16 << 20).revealBytes())
        return (json?.members ?? []).map { Entry(name: $0.key, keepUntil: UnixTime($0.value.string) ?? 0) }
    }
}
