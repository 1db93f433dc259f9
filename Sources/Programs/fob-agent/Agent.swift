import FobClipboardExpiry
import FobDBus
import FobLinux
import FobOTP
import FobSession
import FobVault
import Glibc

/// Serves the key on a socket. It waits on nothing but `poll`, so no client can hold up another.
final class Agent {
    private struct Client {
        let connection: FileDescriptor
        let deadline: Double
        var received = Secret([])
    }

    private let holder: KeyHolder
    private let clipboardPermit: ClipboardPermit
    private let socket: Path
    private let listener: FileDescriptor
    private let identity: Int?
    private let watch: FolderWatch
    private let signals: FileDescriptor
    private let follower: SyncWatcher
    private let herald: NotificationScheduler
    private let forecaster: ForecastUpdater
    private let logind: Logind?
    /// Until when an agent that was started on demand waits for its key. `nil` for one that stays.
    private var startupDeadline: Double?
    private var clients: [Client] = []
    private var announcedKeyID: [UInt8]?

    private static let clientLimit = 256
    private static let clientTimeout = 5.0

    init(home: Path, isOnDemand: Bool) throws {
        signals = try FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP])
        holder = try KeyHolder()
        clipboardPermit = ClipboardPermit(home: home)
        socket = AgentClient(home: home).socket
        try socket.parent.makePrivateFolder()
        // Made beside its place and moved in, so that the socket is never there but deaf.
        let draft = socket.parent / "new-\(getpid())"
        try draft.remove()
        listener = try FileDescriptor.listening(at: draft)
        identity = draft.status?.inode
        watch = try FolderWatch()
        guard watch.add(socket.parent) else { throw SystemError("watch \(socket.parent)") }
        try draft.move(to: socket)
        startupDeadline = isOnDemand ? WallClock.uptime + 15 : nil
        follower = try SyncWatcher(home: home, holder: holder)
        herald = try NotificationScheduler(home: home)
        forecaster = try ForecastUpdater(home: home, holder: holder, herald: herald)
        logind = Logind { [holder, herald, clipboardPermit] event in
            if event.isLocking {
                holder.lock()
                clipboardPermit.revoke()
            }
            switch event {
            case .screenLocked, .screenUnlocked: herald.update { $0.isScreenLocked = event == .screenLocked }
            case .sleeping, .awake: herald.update { $0.isAsleep = event == .sleeping }
            }
        }
    }

    /// Returns when told to end, when another agent takes over or, if started on demand, when it is locked and has
    /// no notifications to post.
    func run() {
        defer {
            holder.lock()
            herald.stop()
        }
        follower.start()
        herald.start()
        forecaster.start()
        while socket.status?.inode == identity {
            logind?.process(delayingSleep: { holder.key != nil })
            announceKey()
            if holder.key != nil { startupDeadline = startupDeadline.map { _ in 0 } }
            let end = holder.key == nil && !forecaster.isWanted ? startupDeadline : nil
            if let end, WallClock.uptime >= end { break }

            let deadlines = clients.map(\.deadline) + [end].compactMap(\.self)
            let timeout = (deadlines.map { $0 - WallClock.uptime } + [holder.secondsLeft].compactMap(\.self))
                .min()
            let sources =
                [signals, listener, watch.events, holder.bell.readEnd] + clients.map(\.connection)
                + [logind?.events].compactMap(\.self)
            let ready = Set(sources.wait(seconds: timeout).map(\.number))
            if ready.contains(signals.number) { break }
            if ready.contains(watch.events.number) { watch.drain() }
            holder.bell.drain()
            // A lock that arrived with a request comes first.
            logind?.process(delayingSleep: { holder.key != nil })
            clients = clients.compactMap { ready.contains($0.connection.number) ? serve($0) : $0 }.filter {
                $0.deadline > WallClock.uptime
            }
            for _ in 0..<Self.clientLimit / 4 {
                guard let connection = listener.accept() else { break }
                clients =
                    clients.suffix(Self.clientLimit - 1) + [
                        Client(connection: connection, deadline: WallClock.uptime + Self.clientTimeout)
                    ]
            }
        }
        if socket.status?.inode == identity { try? socket.remove() }
    }

    /// Touches a file beside the socket at each lock and unlock, so that the app can follow without asking again and again.
    private func announceKey() {
        guard holder.key?.id != announcedKeyID else { return }
        announcedKeyID = holder.key?.id
        if announcedKeyID == nil { clipboardPermit.revoke() }
        _ = try? FileDescriptor(path: (socket.parent / "changed").description, flags: O_WRONLY | O_CREAT)
    }

    /// Returns the client if more is to come from it.
    private func serve(_ client: Client) -> Client? {
        guard let more = try? client.connection.readSome(upTo: AgentMessage.sizeLimit), !more.isEmpty else {
            return nil
        }
        var client = client
        client.received = .build { [start = client.received] in
            $0.append(start)
            $0.append(more)
        }
        guard let request = AgentMessage(decoding: client.received) else {
            return AgentMessage.couldStart(client.received) ? client : nil
        }
        if request.verb == .announceDesktop { welcomeUser(at: request.key.revealText()) }
        if let reply = holder.reply(to: request) { _ = client.connection.send(reply.encoded) }
        guard let key = DataKey(request.key) else { return nil }
        forecaster.lend(key)
        if [.unlockUntilIdle, .unlockForDuration, .replace].contains(request.verb) { follower.wake() }
        return nil
    }

    private func welcomeUser(at desktop: String) {
        // Some screen lockers never say that they are done.
        herald.update { ($0.isScreenLocked, $0.isAsleep) = (false, false) }
        if startupDeadline != nil, forecaster.isWanted, desktop != Environment.current.desktopSessionID {
            try? socket.remove()
        }
    }
}
