import FobBroker
import FobGrants
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Synchronization
import Testing

/// The calling app, the desktop that starts it, and the user who is asked about it.
private final class Scene: ReplySender, KeyAccountProvider, Sendable {
    struct State {
        var handler: URLOpener.Handler? = .init(name: "VPN", identity: "vpn.desktop")
        var canStart = true
        var replies: [FetchCodeReply] = []
        var questions: [DialogRequest] = []
        var answers: [DialogRequest.Answer?] = []
    }

    let test: TestVault
    let state = Mutex(State())
    let opensReplies: Bool

    init(opensReplies: Bool = true) throws {
        (test, self.opensReplies) = (try TestVault([.totp("A"), .hotp("H")]), opensReplies)
    }

    func handler(of scheme: String) -> URLOpener.Handler? { state.withLock(\.handler) }
    func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]] { [:] }
    func deliver(_ reply: FetchCodeReply, at url: String) throws {
        guard state.withLock(\.canStart) else { throw Failure("It did not start.") }
        state.withLock { $0.replies.append(reply) }
    }

    struct Result: Equatable {
        let reply: FetchCodeReply?
        let failure: String?
        let questions: [DialogRequest]

        var code: String? { if case .code(let code, _) = reply { code } else { nil } }
        var secret: String? { if case .code(_, let secret) = reply { secret } else { nil } }
    }

    @discardableResult
    func send(_ changes: [String: String?] = [:], answers: DialogRequest.Answer?..., isLocked: Bool = false)
        throws
        -> Result
    {
        state.withLock { ($0.replies, $0.questions, $0.answers) = ([], [], answers) }
        let prompter = DialogPrompter { question, _ in
            self.state.withLock {
                $0.questions.append(question)
                return $0.answers.isEmpty ? nil : $0.answers.removeFirst()
            }
        }
        let session = Session(store: test.store, passphraseFile: nil, prompter: prompter)
        if !isLocked { session.resume(with: test.vault.key) }
        let lender = try CodeRequestHandler(
            FetchCodeRequest(url: link(changes)), session: session, keys: self, replySender: self,
            preapproved: nil)
        let failure = errorMessage(of: lender.respond)
        let (replies, questions) = state.withLock { ($0.replies, $0.questions) }
        #expect(replies.count <= 1)
        return Result(reply: replies.first, failure: failure, questions: questions)
    }

    /// What later requests add.
    func approve(_ place: Int = 0, _ changes: [String: String?] = [:]) throws -> [String: String?] {
        let secret: String = try #require(send(changes, answers: .index(place)).secret)
        return ["client_secret": secret]
    }

    var grants: [Grant] { get throws { try test.vault.grants() } }
    func code(at time: UnixTime) throws -> String { try AccountDetails.totp("A").generator.code(at: time) }
}

struct LenderTests {
    private let scene: Scene
    private let refused = Scene.Result(
        reply: nil, failure: CodeRequestHandler.notApproved.description, questions: [])

    init() throws { scene = try Scene() }

    @Test func theUserIsAskedOnce() throws {
        let first = try scene.send(answers: .index(0))
        guard case .consent(let consent) = first.questions.first?.kind else { throw Failure("No consent") }
        #expect(
            consent.facts.map(\.value) == ["My VPN", "work", "vpn://done/code", "VPN", "vpn://cancel"]
                && consent.options == ["A (me)", "H (me)"])
        let secret = try #require(first.secret)
        #expect(
            try first.code == scene.code(at: scene.test.now) && Base64.decode(secret)?.count == 32
                && secret.isAlphanumeric(or: "-_"))

        scene.test.advanceClock(by: 60)
        let later = try scene.send([
            "client_secret": secret, "client_id": clientID.uppercased(), "x-success": "vpn://done/code?n=2",
        ])
        #expect(
            try later
                == .init(
                    reply: .code(scene.code(at: scene.test.now), secret: nil), failure: nil, questions: []))
        let grant = try #require(scene.grants.first)
        #expect(
            grant.accountLabel == "A (me)" && grant.usage.total == 2
                && grant.usage.lastUsedAt == scene.test.now)
        let values = try scene.test.vault.records().byKind.values.flatMap(\.values).flatMap(\.fields.values)
            .map(\.value)
        #expect(
            !values.contains { $0.revealText().contains(secret) || $0.revealBytes() == Base64.decode(secret) }
        )
    }

    @Test(arguments: [true, false]) func everyMismatchGetsOneAnswer(opensReplies: Bool) throws {
        let scene = try Scene(opensReplies: opensReplies)
        let proof = try scene.approve()
        let changes: [[String: String?]] = [
            ["client_id": FetchCodeRequest.newClientID()], ["client_app": "my VPN"],
            ["client_app": "My VPN "], ["client_detail": "home"],
            ["client_detail": ""], ["client_detail": nil], ["client_secret": "wrong"], ["client_secret": ""],
            ["x-success": "vpn://other/code"], ["x-success": "vpn://done:1/code"],
            ["x-success": "vpn://done/code/"], ["x-success": "vpn://done/code#a"],
            ["x-success": "other://done/code", "x-error": "other://error", "x-cancel": nil],
        ]
        var results = try changes.map { try scene.send(proof.merging($0) { $1 }) }
        #expect(try scene.send(proof).code != nil)
        try scene.test.vault.update { $0.revoke($0.grants) }
        results.append(try scene.send(proof))
        let printed = Scene.Result(
            reply: .failure(.notApproved, message: CodeRequestHandler.notApproved.description),
            failure: refused.failure,
            questions: [])
        for result in results { #expect(result == (opensReplies ? refused : printed)) }
    }

    @Test func useOutlastsANewPassphraseAndADamagedLedgerStopsNothing() throws {
        let proof = try scene.approve()
        try (scene.test.store.folder / "ledger").flipByte(at: -1)
        #expect(try scene.send(proof).code != nil)
        #expect(
            try scene.test.vault.changingPassphrase(to: Passphrase("new")).grants().map(\.usage.total) == [1])
    }

    @Test func anAbsentDetailStaysAbsent() throws {
        let proof = try scene.approve(0, ["client_detail": nil])
        #expect(try scene.send(proof.merging(["client_detail": nil]) { $1 }).code != nil)
        #expect(try scene.send(proof.merging(["client_detail": ""]) { $1 }) == refused)
    }

    @Test func approvingAgainEndsTheOldSecret() throws {
        let (old, new) = try (scene.approve(), scene.approve())
        #expect(try scene.send(old) == refused && scene.send(new).code != nil && scene.grants.count == 1)
    }

    @Test func aFloodGetsFewPromptsAndNoCode() throws {
        let granted = try scene.approve()
        var results: [Scene.Result] = []
        for _ in 0..<300 {
            results.append(try scene.send(["client_id": FetchCodeRequest.newClientID()]))
            scene.test.advanceClock(by: 1)
        }
        #expect(results.indices.filter { !results[$0].questions.isEmpty } == [0, 5, 20, 80])
        #expect(results.allSatisfy { $0.reply == ($0.questions.isEmpty ? nil : .cancelled) })
        #expect(try scene.send(granted).code != nil)
        scene.test.advanceClock(by: -1000)
        _ = try scene.approve()
    }

    @Test func aSecondPromptNeverReplacesTheFirst() throws {
        let session = Session(store: scene.test.store, passphraseFile: nil, prompter: nil)
        let consent = ConsentRequest("First", "", facts: [], confirmLabel: "Allow")
        _ = try PromptRateLimiter(session).ask(consent, of: DialogPrompter { _, _ in .index(0) }) {
            scene.test.advanceClock(by: 10)
            let second = try scene.send(answers: .index(0))
            #expect(second == .init(reply: nil, failure: PromptRateLimiter.closed.description, questions: []))
            #expect(!PromptRateLimiter(session).admitsMessage())
        }
        #expect([1, 2].map { _ in PromptRateLimiter(session).admitsMessage() } == [true, false])
        let expired = ConsentRequest("Late", "", facts: [], confirmLabel: "Allow", timeout: 0)
        #expect(throws: PromptRateLimiter.unanswered) {
            try PromptRateLimiter(session).ask(expired, of: DialogPrompter { _, _ in nil })
        }
    }

    @Test func aLockedVaultShowsANoticeBeforeAnyPassphrasePrompt() throws {
        let proof = try scene.approve()
        let declined = try scene.send(proof, isLocked: true)
        #expect(
            declined.reply == .cancelled && declined.questions.count == 1
                && declined.questions[0].kind != .password)
        #expect(try scene.send(proof, answers: .index(0), isLocked: true).questions.isEmpty)
        scene.test.advanceClock(by: 5)
        let agreed = try scene.send(
            proof, answers: .index(0), .text(Secret(TestVault.passphrase.utf8)), isLocked: true)
        #expect(agreed.code != nil && agreed.questions.count == 2)
    }

    @Test func aCodeAboutToExpireIsWaitedOut() throws {
        let (proof, start) = (try scene.approve(), scene.test.now)
        scene.test.advanceClock(by: 24)
        #expect(try scene.send(proof).code == scene.code(at: start))
        scene.test.advanceClock(by: 2)
        #expect(try scene.send(proof).code == scene.code(at: start + 30) && scene.test.now == start + 30)
    }

    @Test func aRevocationDuringThatWaitHolds() throws {
        let (proof, test) = (try scene.approve(), scene.test)
        test.advanceClock(by: 28)
        let clock = WallClock(
            read: { test.store.clock.preciseNow },
            wait: { seconds in
                try? test.vault.update { $0.revoke($0.grants) }
                test.advanceClock(by: seconds)
            })
        let session = Session(
            store: VaultStore(folder: test.store.folder, clock: clock) { _ in }, passphraseFile: nil,
            prompter: nil)
        session.resume(with: test.vault.key)
        let lender = try CodeRequestHandler(
            FetchCodeRequest(url: link(proof)), session: session, keys: scene, replySender: scene,
            preapproved: nil)
        #expect(throws: CodeRequestHandler.notApproved) { try lender.respond() }
    }

    @Test func useIsLimitedAndCountersAreSavedFirst() throws {
        let proof = try scene.approve(1)
        scene.state.withLock { $0.canStart = false }
        try scene.send(proof)
        #expect(try scene.test.accounts()[1].generator.counter == 2)
        scene.state.withLock { $0.canStart = true }
        #expect(try scene.send(proof).code == "359152")
        for expected: UInt64 in [10, 20, 20] {
            let results = try (0..<12).map { _ in try scene.send(proof) }
            #expect(
                results.last?.reply == .failure(.tooOften, message: "Too many requests. Try again later."))
            #expect(try scene.test.accounts()[1].generator.counter == expected)
            scene.test.advanceClock(by: 60)
        }
        scene.test.advanceClock(by: 3600)
        #expect(try scene.send(proof).code != nil)
    }

    @Test func anotherHandlerIsAskedAbout() throws {
        let proof = try scene.approve()
        scene.state.withLock { $0.handler = .init(name: "Thief", identity: "thief.desktop") }
        #expect(try scene.send(["client_secret": "wrong"]) == refused)
        #expect(try scene.send(proof).reply == .cancelled)
        scene.test.advanceClock(by: 5)
        #expect(try scene.send(proof, answers: .index(0)).code != nil && scene.send(proof).questions.isEmpty)
    }

    @Test func aSecretThatCannotBeDeliveredLeavesNoGrant() throws {
        scene.state.withLock { $0.canStart = false }
        #expect(try scene.send(answers: .index(0)).failure == "It did not start." && scene.grants.isEmpty)
        scene.state.withLock { $0.handler = nil }
        #expect(try scene.send(answers: .index(0)).questions.isEmpty)
    }

    @Test func removingAnAccountEndsItsGrantsForGood() throws {
        let (proof, before) = try (scene.approve(), scene.test.vault.records())
        try scene.test.vault.update { try $0.trash($0.account("A"), at: 1) }
        #expect(try scene.send(proof) == refused && scene.grants.isEmpty)
        try scene.test.vault.update { $0.restore(from: before) }
        #expect(try scene.test.accounts().count == 2 && scene.send(proof) == refused)
    }

    @Test func aRevocationWinsOverMergesAndRestores() throws {
        let proof = try scene.approve()
        var elsewhere = try scene.test.vault.records().shared
        elsewhere.revoke(elsewhere.grants)
        scene.state.withLock { $0.handler = .init(name: "New", identity: "new.desktop") }
        try scene.send(proof, answers: .index(0))
        let here = try scene.test.vault.records()
        #expect(here.grants.count == 1 && elsewhere.merging(here.shared).grants.isEmpty)
        try scene.test.vault.update {
            $0.merge(elsewhere)
            $0.restore(from: here)
        }
        #expect(try scene.send(proof) == refused)
    }
}
