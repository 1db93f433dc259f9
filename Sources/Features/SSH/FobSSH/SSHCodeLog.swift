import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobVault

/// Has the logins on this computer take turns, because a server accepts each code only once.
///
/// It holds account IDs and times, and no code. Every running askpass program shares it, under a lock.
package struct SSHCodeLog {
    /// One login's claim on one code.
    private struct Turn {
        let account: String
        /// The end of the code's time step, or 0 for HOTP.
        let expiry: UnixTime
        let runID: String
        let time: Double
        /// If this is false, the step is being held until the same run of ssh asks again.
        let wasGiven: Bool
    }

    private enum Decision { case give, haveSSHAskAgain, wait }

    private let file: Path
    private let clock: WallClock
    private let run: SSHCaller.Run?
    private let askedAt: Double

    /// sshd allows two minutes for a login, and the user needs some of that to type a code instead.
    private static let longestWait = 95.0
    /// The seconds that a question can take from the server to this program.
    private static let longestDelay = 5.0
    /// Turns are kept this long, in case the clock is set back.
    private static let retention = 86_400.0

    package init(home: Path, caller: SSHCaller, clock: WallClock) {
        file = home / "run" / "ssh-codes.json"
        self.clock = clock
        run = if case .openSSH(let run) = caller { run } else { nil }
        askedAt = clock.preciseNow
    }

    /// Whether this run of ssh has had a code already. If it asks again, its server has rejected that try.
    package var hasAnsweredCaller: Bool { turns().contains { $0.runID == run?.id && $0.wasGiven } }

    /// Returns a code whose time step ssh has not had, and waits for the next step if need be.
    ///
    /// It returns `nil` if the server must ask again, which an empty answer makes it do.
    /// - Parameter period: This is `nil` for HOTP, whose counter already keeps codes from repeating.
    package func unusedCode(
        of account: RecordID, period: UInt64?, willWait: (Double) -> Void, takeCode: (UnixTime) throws -> Code
    ) throws -> Code? {
        let deadline = clock.preciseNow + Self.longestWait
        while true {
            let now = clock.now
            let expiry = period.flatMap { $0 > 0 ? (now - now % $0).addingSaturating($0) : nil } ?? 0
            switch try takeTurn(account: account.description, expiry: expiry) {
            case .give: return try takeCode(now)
            case .haveSSHAskAgain: return nil
            case .wait:
                guard Double(expiry) <= deadline else {
                    throw Failure("The current code has been used, and the next one would come too late.")
                }
                let seconds = max(0, Double(expiry) - clock.preciseNow)
                willWait(seconds)
                clock.wait(seconds + 0.002)
            }
        }
    }

    private func takeTurn(account: String, expiry: UnixTime) throws -> Decision {
        try file.parent.makeFolder()
        return try (file.parent / "ssh-codes.lock").withLock {
            let now = clock.preciseNow
            let kept = turns().filter { max($0.time, Double($0.expiry)) + Self.retention > now }
            let ofAccount = kept.filter { $0.account == account }
            let isStepTaken = ofAccount.contains {
                $0.expiry == expiry && ($0.wasGiven || $0.runID != run?.id)
            }
            if expiry != 0, isStepTaken { return .wait }
            let mayGive = !wasOvertaken(by: ofAccount)
            let turn = Turn(
                account: account, expiry: expiry, runID: run?.id ?? "", time: now, wasGiven: mayGive)
            try save(kept + [turn])
            return mayGive ? .give : .haveSSHAskAgain
        }
    }

    /// Whether another login has had a code since the server asked this one.
    ///
    /// Google's PAM module reads its file before it asks, and rejects any answer if the file has changed meanwhile.
    /// A code would be wasted on that question.
    private func wasOvertaken(by turns: [Turn]) -> Bool {
        guard let run else { return false }
        let ownLastTurn = turns.last { $0.runID == run.id }?.time ?? 0
        let earliestQuestion = max(run.startedAt, ownLastTurn, askedAt - Self.longestDelay)
        return turns.contains { $0.wasGiven && $0.time > earliestQuestion && $0.time <= clock.preciseNow }
    }

    private func turns() -> [Turn] {
        let json = try? JSON(parsing: file.open().readAll(limit: 16 << 20).revealBytes())
        return (json?.items ?? []).map {
            Turn(
                account: $0["account"].string, expiry: UnixTime($0["expiry"].string) ?? 0,
                runID: $0["run"].string,
                time: Double($0["time"].string) ?? 0, wasGiven: $0["given"].isTrue)
        }
    }

    private func save(_ turns: [Turn]) throws {
        let items = turns.map { turn -> JSON in
            [
                "account": turn.account, "expiry": String(turn.expiry), "run": turn.runID,
                "time": String(turn.time),
                "given": turn.wasGiven,
            ]
        }
        try file.replace(with: Array(JSON.array(items).text.utf8))
    }
}
