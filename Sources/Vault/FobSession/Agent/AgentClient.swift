import FobLinux
import FobOTP
import FobText
import FobVault

/// The way to the agent that holds one vault's key.
///
/// An agent ends when its socket is removed or replaced. That is how one that is stale or stuck is dealt with,
/// without its help.
package final class AgentClient {
    /// What a process may do with the agent.
    package enum Access: Sendable {
        /// For Fob's own programs, which start it, hand it keys and end it.
        case full
        /// For another program that uses Fob's libraries. The agent is not that program's to manage.
        case askOnly
    }

    package let home: Path
    private let access: Access
    /// Beside the vault, where a cron job finds it too, and named for the machine, since homes can be shared.
    package let socket: Path

    /// So that one command waits for a stuck agent only once.
    private var isStuck = false

    package init(home: Path, access: Access = .full) {
        self.home = home
        self.access = access
        socket = home / "run" / "agent-\(ThisProcess.machineID).socket"
    }

    /// The reply, or `nil` if no agent gives one in time.
    package func send(_ request: AgentMessage) -> AgentMessage? {
        guard access == .full || [.key, .keyWithoutUse, .status].contains(request.verb) else { return nil }
        guard !isStuck, let connection = try? FileDescriptor.connected(to: socket),
            connection.send(request.encoded)
        else { return nil }
        isStuck = !connection.becomesReadable(within: 2)
        return (try? connection.readSome(upTo: AgentMessage.sizeLimit)).flatMap(AgentMessage.init(decoding:))
    }

    func key(asUse: Bool) -> DataKey? {
        send(AgentMessage(asUse ? .key : .keyWithoutUse)).flatMap { DataKey($0.key) }
    }

    /// The seconds until the agent locks, if it holds the key with this id.
    package func secondsLeft(holding keyID: [UInt8]) -> UInt64? {
        send(AgentMessage(.status)).flatMap { $0.key == Secret(keyID) ? $0.seconds : nil }
    }

    /// Hands over a key, starting an agent if none answers.
    func start(with request: AgentMessage) throws {
        guard access == .full, send(request) == nil else { return }
        let deadline = WallClock.uptime + 10
        try socket.parent.makeFolder()
        // Many commands may get here at once, and one agent is enough.
        try (socket.parent / "start.lock").withLock(timeout: 10) {
            guard send(request) == nil else { return }
            try socket.remove()
            isStuck = false
            try Subprocess(ThisProcess.sibling("fob-agent"), "--on-demand", home.resolved.description).detach(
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

    /// Says that the user is at this process's desktop, if it has one.
    func announceDesktop() {
        if let name = Environment.current.desktopSessionID {
            _ = send(AgentMessage(.announceDesktop, key: Secret(name.utf8)))
        }
    }

    func lock() throws {
        // On a read-only disk, even removing what is not there fails.
        if access == .full, send(AgentMessage(.lock)) == nil, !socket.isAbsent { try socket.remove() }
    }
}
