import FobLinux
import FobOTP
import FobText
import FobVault

/// A client of the agent that holds one vault's key.
///
/// An agent exits when its socket is removed or replaced. That is how a stale or stuck agent is stopped
/// without its cooperation.
package final class AgentClient {
    /// What a process may do with the agent.
    package enum Access: Sendable {
        /// Fob's own programs may start the agent, give it keys and stop it.
        case full
        /// Another program that uses Fob's libraries may only ask for the key and the status, and have the user
        /// verified while the vault is unlocked.
        case askOnly
    }

    package let home: Path
    private let access: Access
    /// The socket is beside the vault, so that a cron job finds it too. Its name includes the machine's id,
    /// because machines can share a home.
    package let socket: Path

    /// This is set after a timeout, so that one command waits for a stuck agent only once.
    private var isStuck = false

    package init(home: Path, access: Access = .full) {
        self.home = home
        self.access = access
        socket = home / "run" / "agent-\(ThisProcess.machineID).socket"
    }

    /// The reply, or `nil` if no agent gives one in time.
    package func send(_ request: AgentMessage) -> AgentMessage? {
        let isPermitted =
            access == .full || [.key, .keyWithoutRestartingTimer, .status, .checkPIN].contains(request.verb)
        guard isPermitted else { return nil }
        guard !isStuck, let connection = try? FileDescriptor.connected(to: socket),
            connection.send(request.encoded)
        else { return nil }
        isStuck = !connection.becomesReadable(within: 2)
        return (try? connection.readSome(upTo: AgentMessage.sizeLimit)).flatMap(AgentMessage.init(decoding:))
    }

    func key(restartingIdleTimer: Bool) -> DataKey? {
        send(AgentMessage(restartingIdleTimer ? .key : .keyWithoutRestartingTimer)).flatMap {
            DataKey($0.key)
        }
    }

    /// The seconds until the agent locks, if it holds the key with this id.
    package func secondsLeft(holding keyID: [UInt8]) -> UInt64? {
        send(AgentMessage(.status)).flatMap { $0.key == Secret(keyID) ? $0.seconds : nil }
    }

    /// This is `nil` if there is no agent, or if it is from a release that knows no PIN.
    func quickUnlockStatus() -> QuickUnlockStatus? {
        send(AgentMessage(.status)).flatMap { try? QuickUnlockStatus(decoding: $0.details) }
    }

    var mayUnlock: Bool { access == .full }

    func verificationRequest(_ verb: AgentMessage.Verb, proof: Secret = Secret([])) -> AgentMessage {
        AgentMessage(verb, seconds: mayUnlock ? 1 : 0, details: proof)
    }

    /// Sends a request that gives the agent a key, and starts an agent if none answers.
    func start(with request: AgentMessage) throws {
        guard access == .full, send(request) == nil else { return }
        let deadline = WallClock.uptime + 10
        try socket.parent.makeFolder()
        // Many commands may get here at once, and one agent is enough.
        try (socket.parent / "start.lock").withLock(timeout: 10) {
            guard send(request) == nil else { return }
            try socket.remove()
            isStuck = false
            try Subprocess(.agent, "--on-demand", home.resolved.description).detach(
                input: "")
            while send(request) == nil {
                isStuck = false
                guard WallClock.uptime < deadline else {
                    throw Failure("The agent did not start.", remedy: UnlockRemedy.runAgentInForeground)
                }
                WallClock.sleep(seconds: 0.005)
            }
        }
    }

    /// Tells the agent that the user is at this process's desktop session, if it has one.
    func announceDesktop() {
        if let name = Environment.current.desktopSessionID {
            _ = send(AgentMessage(.announceDesktop, key: Secret(name.utf8)))
        }
    }

    func lock() throws {
        guard access == .full else { return }
        let hasAnswered = send(AgentMessage(.lock)) != nil
        // The socket is checked first, because on a read-only disk even removing a missing file fails.
        if !hasAnswered, !socket.isAbsent { try socket.remove() }
    }
}
