import FobLinux
import FobTestSupport
import Foundation
import Testing

/// Who writes the mirror, and who waits for it.
struct MirrorJobTests {
    private let user: User
    private let file: Path

    init() throws {
        user = try User(with: User.vpn)
        file = user.scratch.path / "shared/Fob.kdbx"
        try file.parent.makeFolder()
        let password = try user.scratch.file("mirror password", "the mirror's own password")
        try user.fob("mirror", "setup", "\(file)", "--password-file", "\(password)")
    }

    private func status() throws -> String {
        let status: [String: Any] = try user.fob("mirror", "status", "--json").json()
        return "\(status["state"] ?? "") \(status["account_count"] ?? "")"
    }

    @Test func withoutAnAgentAChangeIsWrittenOrTheCommandSaysWhyNot() throws {
        try user.fob("add", User.github)
        #expect(try status() == "ok 1")

        try file.parent.move(to: user.scratch.path / "away")
        let errors = try user.fob("add", User.steady).errors
        #expect(errors.contains("Your phone does not have this change yet. The mirror's folder"))
        #expect(try user.fob("list").errors == "")
    }

    @Test func plainStatusWarnsOfABrokenMirrorAndStillSucceeds() throws {
        let agent = try user.startAgent()
        defer { withExtendedLifetime(agent) {} }
        try user.fob("unlock")
        #expect(try user.typing.fob("status").errors == "")

        try file.flipByte(at: 600)
        #expect(try user.typing.fob("status").errors.contains("Fob.kdbx cannot be read"))
        try user.fob("lock")
        #expect(try user.fob("status", status: 4).errors == "")
    }

    @Test func aCodeDoesNotWaitForARoundThatHangs() throws {
        try (user.home / "mirror-round.lock").withLock {
            // A command that waited would give up with a warning.
            let result = try user.fob("code", "vpn")
            #expect(result.text == "755224")
            #expect(result.errors == "")
        }
    }

    @Test func theAgentWritesAChangeAndThenSleeps() throws {
        try user.watchBackups()
        let agent = try user.startAgent()
        try user.fob("unlock")
        try user.dropBackup("aegis-backup.json", User.github)
        try eventually("the backup to reach the mirror: \(agent.errors)") { try status() == "ok 1" }

        func wakeups() throws -> [String] {
            try Path("/proc/\(agent.id)/task").children().flatMap { task in
                try output(of: "cat", "\(task)/status").split(separator: "\n").map(String.init)
                    .filter { $0.contains("ctxt_switches") }
            }
        }
        try eventually("the agent to sleep") {
            let before = try? wakeups()
            WallClock.sleep(seconds: 1.5)
            return before != nil && before == (try? wakeups())
        }
        #expect(agent.errors == "")
        let children = try Path("/proc/\(agent.id)/task").children().map {
            try output(of: "cat", "\($0)/children")
        }
        #expect(children.allSatisfy { $0.isEmpty })
    }
}
