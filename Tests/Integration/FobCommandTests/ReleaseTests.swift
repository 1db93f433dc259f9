import FobLinux
import FobOTP
import FobSession
import FobTestSupport
import FobText
import FobUnicode
import Foundation
import Testing

/// What was released must keep working. `Tests/Release` has a folder of snapshots for each release.
struct ReleaseTests {
    private static let folder = repository / "Tests/Release"

    @Test(arguments: [
        ("swift_api.py", Path(User.program).parent.description, "swift-api.txt"),
        ("commands.py", User.program, "commands.txt"),
        ("json_fields.py", User.program, "json-fields.txt"),
    ])
    func nothingReleasedHasBeenRemoved(script: String, argument: String, snapshot: String) throws {
        let outcome = try ChildProcess(
            [peersPython, "-B", "\(Self.folder / script)", argument],
            environment: ["PATH": Environment.current["PATH"] ?? ""]
        ).wait(seconds: 900)
        try #require(outcome.status == 0, "\(outcome.errors)")
        let present = Set(TextFile.lines(outcome.text))
        let releases = try Self.folder.children().filter { $0.name.first?.isNumber == true }
        try #require(releases.map(\.name).contains(Release.version))
        for release in releases {
            let missing = try TextFile.lines((release / snapshot).text()).filter {
                !$0.isEmpty && !present.contains($0)
            }
            #expect(missing == [], "\(release.name) promised these")
        }
    }

    /// A message as release 0.1.0 writes it.
    private func message(_ verb: String, key: [UInt8] = [], seconds: UInt8 = 0) -> [UInt8] {
        [Array("0.1.0".utf8), Array(verb.utf8), key].flatMap { [0, 0, 0, UInt8($0.count)] + $0 }
            + [0, 0, 0, 0, 0, 0, 0, seconds]
    }

    @Test(arguments: [
        "key", "borrow", "status", "hold", "holdFor", "replace", "forecast", "arrive", "lock", "reply",
    ])
    func theAgentsMessagesAreThoseOfTheFirstRelease(verb: String) throws {
        let old = message(verb, key: [1, 2], seconds: 9)
        let decoded = try #require(AgentMessage(decoding: Secret(old)))
        #expect(decoded.key == Secret([1, 2]))
        #expect(decoded.seconds == 9)
        #expect(decoded.version == "0.1.0")
        #expect(decoded.encoded.revealBytes().starts(with: old))
    }

    @Test func theAgentServesALaterReleaseButRejectsAnUnknownVerb() throws {
        let user = try User(with: User.steady)
        try user.fob("unlock")
        let connection = try FileDescriptor.connected(to: user.agent.socket)
        #expect(connection.send(Secret(message("key") + [0, 0, 0, 3] + "9.9".utf8 + [1, 2, 3])))
        try #require(connection.becomesReadable(within: 60))
        let reply = try #require(AgentMessage(decoding: connection.readSome()))
        #expect(reply.key == user.agent.send(AgentMessage(.key))?.key)
        #expect(!reply.key.isEmpty)
        #expect(!AgentMessage.couldStart(Secret(message("unheard of"))))
    }

    @Test func aLibraryNeverReplacesTheAgent() throws {
        let user = try User(with: User.steady)
        let agent = try user.startAgent()
        try user.fob("unlock")
        let environment = Environment {
            $0 == "FOB_PASSPHRASE_FILE" ? "\(user.scratch.path)/passphrase" : nil
        }
        func session() -> Session {
            Session(home: user.home, environment: environment, prompter: nil, agentAccess: .askOnly) {
                Issue.record("\($0)")
            }
        }
        try eventually("the agent's answer") { try session().keySource() != nil }

        // Fob's own programs would replace an agent that does not answer.
        let socket = user.agent.socket.status
        agent.signal(SIGSTOP)
        try session().stayUnlocked(for: nil)
        #expect(user.agent.socket.status == socket)
    }
}
