import FobLinux
import FobOTP
import FobSession
import FobTestSupport
import FobText
import FobVault
import Foundation
import Testing

extension User {
    fileprivate static let pin = "482916"

    /// A session with no prompter, like that of a dialog which has its own field.
    fileprivate func session(_ access: AgentClient.Access = .full) -> Session {
        Session(home: home, environment: Environment { _ in nil }, prompter: nil, agentAccess: access) {
            Issue.record("\($0)")
        }
    }

    fileprivate func verify(_ text: String) throws -> VerificationResult {
        try session().verify(typed: Secret(text.utf8))
    }

    fileprivate var methods: VerificationMethods { session().verificationMethods() }

    fileprivate func setPIN(reopening duration: String? = nil) throws {
        try fob("unlock")
        try fob("pin", "set", input: Self.pin)
        if let duration { try fob("pin", "reopen", duration) }
    }

    /// Waits for the idle lock, and then keeps the next unlock from ending as soon.
    fileprivate func idle() throws {
        try fob("config", "idle-timeout", "1")
        try eventually("the idle lock") { try !isUnlocked() }
        try fob("config", "idle-timeout", "900")
    }

    fileprivate func lockScreen(_ logind: Logind) throws {
        try eventually("the lock") {
            try logind.lock()
            return try !isUnlocked()
        }
    }

    fileprivate func sendGuess() throws -> FileDescriptor {
        let connection = try FileDescriptor.connected(to: agent.socket)
        #expect(connection.send(AgentMessage(.checkPIN, seconds: 1, details: .random(byteCount: 32)).encoded))
        return connection
    }
}

struct PINTests {
    let user: User

    init() throws { user = try User(with: User.steady) }

    @Test func verifiesTheUserUntilFiveMissesInARow() throws {
        try user.fob("unlock")
        #expect(user.methods == .passphraseOnly)
        try user.setPIN()
        let session = user.session()
        _ = try session.unlock()
        #expect(!session.isUserVerified)
        #expect(try session.verify(typed: Secret("0000".utf8)) == .wrongPIN(triesLeft: 4))
        #expect(!session.isUserVerified)
        #expect(try session.verify(typed: Secret("４８２９１６".utf8)) == .verified)
        #expect(session.isUserVerified)
        #expect(throws: Failure.self) { try session.authenticate() }
        session.forget()
        #expect(!session.isUserVerified)

        #expect(try user.verify("a mistyped passphrase") == .wrongPassphrase(resemblesPIN: false))
        for triesLeft in (0...4).reversed() {
            #expect(try user.verify("0000") == .wrongPIN(triesLeft: triesLeft))
        }
        #expect(try user.verify(User.pin) == .wrongPassphrase(resemblesPIN: true))
        #expect(try user.fob("status").text.contains("only the passphrase"))
        // Neither finding the vault unlocked nor a script's passphrase file gives the tries back.
        try user.typing.fob("unlock")
        try user.fob("show", "steady", "--secret")
        #expect(user.methods == .passphraseOnly)

        #expect(try user.verify(User.passphrase) == .verified)
        #expect(user.methods.triesLeft == 5)
        #expect(try user.verify(User.pin) == .verified)
    }

    @Test func guessesAtOnceAndGuessesThatLeaveAreAllCounted() throws {
        try user.setPIN()
        for _ in 1...2 { _ = try user.sendGuess() }
        try eventually("two misses") { user.methods.triesLeft == 3 }
        let replies = try (0..<40).map { _ in try user.sendGuess() }.map { connection in
            try #require(connection.becomesReadable(within: 60))
            return AgentMessage(decoding: try connection.readSome())?.details
        }
        #expect(replies.count { $0 == AgentVerdict.refused.reply.details } == 37)
        for triesLeft in 0...2 {
            #expect(replies.contains(AgentVerdict.miss(triesLeft: triesLeft).reply.details))
        }
    }

    @Test func reopensInATerminalButRevealsAndChangesNothing() throws {
        let logind = try Logind()
        let user = user.with(logind.environment)
        try user.setPIN(reopening: "1h")
        try user.lockScreen(logind)
        let status: [String: Any] = try user.fob("status", "--json", status: 4).json()
        #expect(status["pin"] as? Bool == true)
        #expect(try (3500...3600).contains(#require(status["reopens_for"] as? Int)))
        try user.typing.fob("code", "steady", status: 4)
        #expect(user.session(.askOnly).verificationMethods() == .passphraseOnly)
        #expect(try user.session(.askOnly).verify(typed: Secret(User.pin.utf8)) != .verified)

        let terminal = try Tmux(user.typing)
        let vaultBefore = user.vault.status
        for command in [
            "show steady --secret", "export --format json", "qr steady", "backup-codes list steady", "passwd",
            "slots add", "slots rm recovery", "config keyring on", "unlock --for 9h", "pin set", "pin off",
            "pin reopen 7d", "fingerprint off",
        ] {
            try terminal.enter("clear; fob \(command); echo status=$?")
            try terminal.answer("Passphrase:", with: User.pin)
            try terminal.expect("A PIN does not work here.")
            try terminal.answer("Passphrase:", with: "")
            try terminal.expect("status=4")
        }
        #expect(user.vault.status == vaultBefore)
        #expect(user.methods.triesLeft == 5)

        try terminal.enter("clear; fob code steady")
        try terminal.answer("PIN or passphrase:", with: "1111")
        try terminal.expect("Wrong PIN. 4 tries are left.")
        try terminal.answer("PIN or passphrase:", with: User.pin)
        try terminal.expect("755224")
        #expect(try user.isUnlocked())

        // Reopening gives no more time than the passphrase did.
        try user.fob("unlock", "--for", "10m")
        try user.lockScreen(logind)
        #expect(try #require(user.session().quickUnlockStatus()).reopenSeconds <= 600)
        #expect(try user.verify(User.pin) == .verified)
        #expect(
            try #require(user.fob("status", "--json").json(as: [String: Any].self)["locks_in"] as? Int) <= 600
        )
    }

    @Test func thePassphraseTakesOverInTheSamePrompt() throws {
        let logind = try Logind()
        let user = user.with(logind.environment)
        try user.setPIN(reopening: "1h")
        try user.lockScreen(logind)
        let terminal = try Tmux(user.typing)
        try terminal.enter("fob code steady")
        try terminal.answer("PIN or passphrase:", with: User.passphrase)
        try terminal.expect("755224")

        try user.lockScreen(logind)
        for _ in 1...4 { _ = try user.sendGuess() }
        try eventually("four misses") { user.methods.triesLeft == 1 }
        try terminal.enter("clear; fob code steady")
        try terminal.answer("PIN or passphrase:", with: "1111")
        try terminal.expect("The passphrase is needed now.")
        try eventually("the agent to end") { user.agent.socket.isAbsent }
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("755224")
        try eventually("the PIN to work again") { user.methods.canReopen }
    }

    @Test(arguments: ["lock", "restart", "new key", "time", "no reopening", "pin off", "end of --for"])
    func onlyThePassphraseUnlocksAfter(cause: String) throws {
        let agent = try user.startAgent()
        try user.setPIN(reopening: cause == "no reopening" ? nil : cause == "time" ? "1s" : "1h")
        if cause == "end of --for" {
            try user.fob("unlock", "--for", "1s")
            try eventually("the lock") { try !user.isUnlocked() }
        } else {
            try user.idle()
        }
        var passphrase = User.passphrase
        var restarted: ChildProcess?
        switch cause {
        case "lock": try user.fob("lock")
        case "restart":
            agent.signal(SIGKILL)
            restarted = try user.startAgent()
        case "new key":
            passphrase = "another passphrase"
            try user.fob("passwd", input: passphrase)
        case "time": try eventually("the time to run out") { user.methods == .passphraseOnly }
        case "pin off": try user.fob("pin", "off")
        default: break
        }
        #expect(user.methods == .passphraseOnly)
        // The agent itself refuses, whatever a client believes.
        let reply = user.agent.send(AgentMessage(.checkPIN, seconds: 1, details: .random(byteCount: 32)))
        #expect(reply?.details == AgentVerdict.refused.reply.details)

        try user.with(passphrase: passphrase).fob("unlock")
        #expect(try (user.verify(User.pin) == .verified) == (cause != "pin off"))
        withExtendedLifetime(restarted) {}
    }

    @Test func aLockedAgentTakesNoOtherPIN() throws {
        try user.setPIN(reopening: "1h")
        let vault = try user.session().unlock()
        var choices = try vault.quickUnlock()
        choices.pin = try PINVerifier(PIN(Secret("1111".utf8)), in: vault.store)
        try user.idle()
        #expect(user.methods.canReopen)
        _ = user.agent.send(AgentMessage(.arm, key: Secret(vault.key.id), details: choices.encoded))
        #expect(try user.verify("1111") != .verified)
        #expect(try !user.isUnlocked())
    }

    @Test func staysOnThisComputer() throws {
        let sync = user.scratch.path / "sync"
        try user.fob("sync", "setup", "\(sync)")
        try user.setPIN(reopening: "1h")
        try user.fob("add", User.github)
        let key = try user.session().unlock().key
        func hasRecord(_ file: Path) throws -> Bool {
            try VaultFile(path: file).records(key: key).byKind.keys.contains { $0.name == "quick unlock" }
        }
        #expect(try hasRecord(user.vault))
        let copies = try (sync.children() + (user.home / "backups").children()).filter {
            $0.name.hasSuffix(".fob")
        }
        try #require(copies.count > 2)
        #expect(try copies.filter(hasRecord) == [])

        let linked = try User()
        try linked.home.makeFolder()
        try FileManager.default.createSymbolicLink(
            atPath: "\(linked.vault)", withDestinationPath: "\(user.vault)")
        #expect(try linked.fob("pin", "--json").json(as: [String: Any].self)["pin"] as? Bool == false)
        #expect(try user.fob("doctor").text.contains("reopens the vault for 1 h"))
    }

    @Test func badInputChangesNothing() throws {
        for (input, error) in [
            ("123", "4 to 32 characters"), (String(repeating: "1", count: 33), "4 to 32 characters"),
            ("", "4 to 32 characters"), (User.passphrase, "must differ"),
        ] {
            #expect(try user.fob("pin", "set", input: input, status: 1).errors.contains(error))
        }
        #expect(try user.fob("pin", "reopen", "1h", status: 1).errors.contains("Set a PIN"))
        try user.fob("pin", "reopen", "8d", status: 2)
        try user.fob("pin", "reopen", "soon", status: 2)
        try user.fob("fingerprint", "maybe", status: 2)
        try user.fob("config", "agent", "off")
        #expect(try user.fob("pin", "set", input: User.pin, status: 1).errors.contains("agent on"))
        #expect(try user.fob("pin").text.hasPrefix("There is no PIN"))
    }

    /// The agent of release 0.1.0 leaves a verb that it does not know unanswered, and would then be replaced as stuck.
    @Test func anAgentOfTheFirstReleaseIsSentOnlyItsOwnVerbs() throws {
        try user.agent.socket.parent.makeFolder()
        let listener = try FileDescriptor.listening(at: user.agent.socket)
        let reply = Secret.build {
            for field in ["0.1.0", "reply", ""] { $0.append(sized: field) }
            $0.append(bigEndian: UInt64(0))
        }
        var verbs: Set<AgentMessage.Verb?> = []
        var errors = ""
        for arguments in [["pin", "set"], ["unlock"], ["status"], ["doctor"]] {
            let command = try user.start(arguments, input: User.pin)
            try eventually("\(arguments)") {
                if let client = listener.accept(), client.becomesReadable(within: 60) {
                    verbs.insert(AgentMessage(decoding: try client.readSome())?.verb)
                    _ = client.send(reply)
                }
                return !command.isRunning
            }
            errors += command.errors
        }
        #expect(verbs.contains(.status))
        #expect(verbs.isDisjoint(with: [.arm, .checkPIN, .checkFingerprint, nil]))
        #expect(errors.contains("earlier release"))
    }
}
