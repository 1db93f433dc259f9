import FobLinux
import FobOTP
import FobSession
import FobTestSupport
import Foundation
import Testing

extension User {
    var agent: AgentClient { AgentClient(home: home) }

    /// Asking does not reset the idle timer.
    func isUnlocked() throws -> Bool { try typing.start(["status"]).wait().status == 0 }

    /// Starts an agent in the foreground, as systemd does, and waits for its socket.
    func startAgent() throws -> ChildProcess {
        let before = agent.socket.status
        let child = try start(["agent"])
        try eventually("the agent: \(child.errors)") { ![nil, before].contains(agent.socket.status) }
        return child
    }
}

struct AgentTests {
    let user: User

    init() throws { user = try User(with: User.steady) }

    @Test func anUnlockedVaultGivesCodesButNoSecretsUntilItLocks() throws {
        let terminal = try Tmux(user.typing)
        try user.fob("code", "steady")
        try user.fob("status", status: 4)
        try terminal.enter("fob code steady")
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("755224")

        #expect(try user.typing.fob("code", "steady").text == "755224")
        try user.typing.fob("add", User.github)
        let status: [String: Any] = try user.fob("status", "--json").json()
        #expect(status["by"] as? String == "agent")
        #expect(try (800...900).contains(#require(status["locks_in"] as? Int)))
        for command in [
            ["show", "steady", "--secret"], ["export", "--format", "json"], ["qr", "steady"], ["passwd"],
            ["config", "keyring", "on"],
        ] {
            #expect(try user.typing.start(command).wait().status == 4, "\(command)")
        }
        #expect(user.agent.socket.parent.permissions == 0o700)

        try user.fob("lock")
        try user.typing.fob("code", "steady", status: 4)
        try eventually("the agent to end") { user.agent.socket.isAbsent }
        try user.fob("lock")
    }

    @Test func aCronJobFindsTheAgentUnderALongHomePath() throws {
        let home = "\(user.scratch.path)/\(String(repeating: "deep/", count: 30))"
        let cron = user.with(["FOB_HOME": "", "HOME": home])
        let desktop = ["XDG_RUNTIME_DIR": "\(user.scratch.path)"]
        try cron.with(desktop).fob("add", "--yes", User.steady)
        try cron.with(desktop).fob("unlock")
        #expect(try cron.typing.fob("code", "steady").text == "755224")
    }

    @Test func statusAndSyncDoNotDelayTheIdleLock() throws {
        try user.fob("sync", "setup", "\(user.scratch.path)/sync")
        try user.fob("unlock")
        try user.typing.fob("config", "idle-timeout", "2")
        try eventually("the idle lock") {
            _ = try user.scratch.file("sync/busy.fob", "\(UUID())")
            _ = try user.typing.start(["sync"]).wait()
            return try !user.isUnlocked()
        }
    }

    @Test func useResetsTheIdleTimerButNotAFixedDuration() throws {
        func secondsLeft() throws -> Int {
            try #require(user.fob("status", "--json").json(as: [String: Any].self)["locks_in"] as? Int)
        }
        for (arguments, limit, isReset) in [([], 900, true), (["--for", "10m"], 600, false)] {
            _ = try user.start(["unlock"] + arguments).wait()
            try eventually("time to pass") { try secondsLeft() < limit }
            let used = try #require(user.agent.send(AgentMessage(.key)))
            #expect((used.seconds == limit) == isReset)
        }
        try user.typing.fob("unlock")
        #expect(try secondsLeft() < 600)
        try user.fob("unlock", "--for", "soon", status: 2)
    }

    @Test func followsANewPassphraseAndCanBeTurnedOff() throws {
        try user.fob("unlock", "--for", "5m")
        try user.typing.fob("unlock", "--for", "9h", status: 4)
        try user.fob("passwd", input: "another")
        #expect(
            try #require(user.fob("status", "--json").json(as: [String: Any].self)["locks_in"] as? Int) <= 300
        )
        #expect(try user.typing.fob("code", "steady").text == "755224")
        try user.typing.fob("config", "agent", "off")
        #expect(try !user.isUnlocked())
        try user.with(passphrase: "another").fob("unlock", status: 1)
    }

    @Test func survivesGarbageStalledClientsAndFiftyAtOnce() throws {
        let agent = try user.startAgent()
        try user.fob("unlock")
        var random = SeededRandom(10)
        let valid = AgentMessage(.key).encoded
        for round in 0..<200 {
            let garbage =
                round % 2 == 0
                ? random.bytes(1...3000)
                : valid[0..<random.number(0...valid.count - 1)].revealBytes() + random.bytes(0...4)
            _ = try? FileDescriptor.connected(to: user.agent.socket).send(Secret(garbage))
        }
        let stalled = try (0..<300).map { _ in try FileDescriptor.connected(to: user.agent.socket) }
        _ = stalled.last?.send(valid[0..<5])
        let outcomes = try (0..<50).map { _ in try user.typing.start(["code", "steady"]) }.map {
            try $0.wait()
        }
        #expect(outcomes.allSatisfy { $0.text == "755224" })
        #expect(agent.isRunning)
        try user.fob("lock")
        #expect(agent.isRunning, "a foreground agent keeps running after a lock")
        #expect(agent.errors.isEmpty, "a foreground agent keeps running after a lock")
    }

    @Test(.enabled(if: getuid() == 0, "only root can act as another user"))
    func closesAnotherUsersConnection() throws {
        let script = """
            import os, socket, sys
            os.chdir(sys.argv[1]); os.chmod(".", 0o777); os.chmod(sys.argv[2], 0o777); os.setuid(int(sys.argv[3]))
            client = socket.socket(socket.AF_UNIX); client.connect(sys.argv[2])
            try: client.send(bytes.fromhex(sys.argv[4])); print(len(client.recv(512)) > 32)
            except ConnectionError: print(False)
            """
        try user.fob("unlock")
        let socket = user.agent.socket
        let request = AgentMessage(.key).encoded.revealHex()
        let answers = try ["0", "65534"].map {
            try output(of: "python3", "-c", script, "\(socket.parent)", socket.name, $0, request)
        }
        #expect(answers == ["True", "False"])
    }

    @Test(arguments: ["stale", "stuck", "another protocol"])
    func anUnresponsiveAgentIsReplacedSilently(state: String) throws {
        let old = try user.startAgent()
        var impostor: FileDescriptor?
        switch state {
        case "stale": old.signal(SIGKILL)
        case "stuck": old.signal(SIGSTOP)
        default:
            try user.agent.socket.remove()
            impostor = try FileDescriptor.listening(at: user.agent.socket)
        }
        let unlocking = try user.start(["unlock"])
        try eventually("the unlock") {
            _ = impostor?.accept()?.send(Secret([0, 0, 0, 1] + "9".utf8))
            return !unlocking.isRunning
        }
        #expect(try unlocking.wait().errors.isEmpty)
        #expect(try user.isUnlocked())
        old.signal(SIGCONT)
        try eventually("the old agent to end") { !old.isRunning }
        #expect(try user.isUnlocked())
    }

    @Test func theLiveViewLocksWithTheAgent() throws {
        try user.fob("unlock")
        let terminal = try Tmux(user.typing)
        try terminal.enter("fob")
        try terminal.expect("755 224")
        try user.fob("lock")
        try terminal.answer("or Ctrl-C to quit:", with: "")
        #expect(!terminal.screen.contains("755"))
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("755 224")
    }

    @Test func staysUnlockedAndLetsTheComputerSleepIfLockWithScreenIsOff() throws {
        let logind = try Logind()
        let user = user.with(logind.environment)
        try user.fob("config", "lock-with-screen", "off")
        try user.fob("unlock")
        try eventually("an inhibitor", logind.isDelayingSleep)
        try logind.lock()
        try logind.prepareForSleep(true)
        try eventually("the sleep") { try !logind.isDelayingSleep() }
        #expect(try user.isUnlocked())

        try user.fob("config", "lock-with-screen", "on")
        try logind.lock()
        try eventually("the lock") { try !user.isUnlocked() }
    }

    @Test func locksWithTheScreenAndBeforeSleep() throws {
        let logind = try Logind()
        let user = user.with(logind.environment)
        let events: [() throws -> Void] = [
            { try logind.lock() }, { try logind.setLockedHint(true) }, { try logind.prepareForSleep(true) },
        ]
        for event in events {
            try user.fob("unlock")
            try eventually("an inhibitor", logind.isDelayingSleep)
            try logind.lock("theirs")
            try logind.setLockedHint(false)
            try logind.prepareForSleep(false)
            #expect(try user.isUnlocked())
            try event()
            try eventually("the lock") { try !user.isUnlocked() && !logind.isDelayingSleep() }
        }
    }
}
