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
private final class SimulatedDesktop: ReplySender, KeyAccountProvider, Sendable {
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
        test = try TestVault([.totp("A"), .hotp("H")])
        self.opensReplies = opensReplies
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
        state.withLock {
            $0.replies = []
            $0.questions = []
            $0.answers = answers
        }
        let prompter = DialogPrompter { question, _ in
            self.state.withLock {
                $0.questions.append(question)
                return $0.answers.isEmpty ? nil : $0.answers.removeFirst()
            }
        }
        let session = Session(store: test.store, passphraseFile: nil, prompter: prompter)
        if !isLocked { session.resume(with: test.vault.key) }
        let handler = try CodeRequestHandler(
            FetchCodeRequest(url: link(changes)), session: session, keys: self, replySender: self,
            preapproved: nil)
        let failure = errorMessage(of: handler.respond)
        let (replies, questions) = state.withLock { ($0.replies, $0.questions) }
        #expect(replies.count <= 1)
        return Result(reply: replies.first, failure: failure, questions: questions)
    }

    /// Approves a first request, and returns the parameters that later requests must add.
    func approve(_ index: Int = 0, _ changes: [String: String?] = [:]) throws -> [String: String?] {
        let secret: String = try #require(send(changes, answers: .index(index)).secret)
        return ["client_secret": secret]
    }

    var grants: [Grant] { get throws { try test.vault.grants() } }
    func code(at time: UnixTime) throws -> String { try AccountDetails.totp("A").generator.code(at: time) }
}

struct CodeRequestHandlerTests {
    private let desktop: SimulatedDesktop
    private static let refusalText =
        "That request is not approved. To be approved, the app must ask without client_secret."
    private let refused = SimulatedDesktop.Result(
        reply: nil, failure: refusalText, questions: [])

    init() throws { desktop = try SimulatedDesktop() }

    @Test func theUserIsAskedOnce() throws {
        let first = try desktop.send(answers: .index(0))
        guard case .consent(let consent) = first.questions.first?.kind else { throw Failure("No consent") }
        #expect(consent.facts.map(\.value) == ["My VPN", "work", "vpn://done/code", "VPN", "vpn://cancel"])
        #expect(consent.options.map(\.label) == ["A (me)", "H (me)"])
        let secret = try #require(first.secret)
        #expect(try first.code == desktop.code(at: desktop.test.now))
        #expect(Base64.decode(secret)?.count == 32)
        #expect(secret.isAlphanumeric(or: "-_"))

        desktop.test.advanceClock(by: 60)
        let later = try desktop.send([
            "client_secret": secret, "client_id": clientID.uppercased(), "x-success": "vpn://done/code?n=2",
        ])
        #expect(
            try later
                == .init(
                    reply: .code(desktop.code(at: desktop.test.now), secret: nil), failure: nil, questions: []
                ))
        let grant = try #require(desktop.grants.first)
        #expect(grant.accountLabel == "A (me)")
        #expect(grant.usage.total == 2)
        #expect(grant.usage.lastUsedAt == desktop.test.now)
        let values = try desktop.test.vault.records().byKind.values.flatMap(\.values).flatMap(\.fields.values)
            .map(\.value)
        #expect(
            !values.contains { $0.revealText().contains(secret) || $0.revealBytes() == Base64.decode(secret) }
        )
    }

    @Test(arguments: [true, false]) func everyMismatchGetsOneAnswer(opensReplies: Bool) throws {
        let desktop = try SimulatedDesktop(opensReplies: opensReplies)
        let credentials = try desktop.approve()
        let changes: [[String: String?]] = [
            ["client_id": FetchCodeRequest.newClientID()], ["client_app": "my VPN"],
            ["client_app": "My VPN "], ["client_detail": "home"],
            ["client_detail": ""], ["client_detail": nil], ["client_secret": "wrong"], ["client_secret": ""],
            ["x-success": "vpn://other/code"], ["x-success": "vpn://done:1/code"],
            ["x-success": "vpn://done/code/"], ["x-success": "vpn://done/code#a"],
            ["x-success": "other://done/code", "x-error": "other://error", "x-cancel": nil],
        ]
        var results = try changes.map { try desktop.send(credentials.merging($0) { $1 }) }
        #expect(try desktop.send(credentials).code != nil)
        try desktop.test.vault.update { $0.revoke($0.grants) }
        results.append(try desktop.send(credentials))
        let printed = SimulatedDesktop.Result(
            reply: .failure(.notApproved, message: Self.refusalText),
            failure: refused.failure,
            questions: [])
        for result in results { #expect(result == (opensReplies ? refused : printed)) }
    }

    @Test func useOutlastsANewPassphraseAndADamagedUsageLogStopsNothing() throws {
        let credentials = try desktop.approve()
        try (desktop.test.store.folder / "ledger").flipByte(at: -1)
        #expect(try desktop.send(credentials).code != nil)
        #expect(
            try desktop.test.vault.changingPassphrase(to: Passphrase("new")).grants().map(\.usage.total) == [
                1
            ])
    }

    @Test func anAbsentDetailStaysAbsent() throws {
        let credentials = try desktop.approve(0, ["client_detail": nil])
        #expect(try desktop.send(credentials.merging(["client_detail": nil]) { $1 }).code != nil)
        #expect(try desktop.send(credentials.merging(["client_detail": ""]) { $1 }) == refused)
    }

    @Test func approvingAgainEndsTheOldSecret() throws {
        let old = try desktop.approve()
        let new = try desktop.approve()
        #expect(try desktop.send(old) == refused)
        #expect(try desktop.send(new).code != nil)
        #expect(try desktop.grants.count == 1)
    }

    @Test func aFloodGetsFewPromptsAndNoCode() throws {
        let granted = try desktop.approve()
        var results: [SimulatedDesktop.Result] = []
        for _ in 0..<300 {
            results.append(try desktop.send(["client_id": FetchCodeRequest.newClientID()]))
            desktop.test.advanceClock(by: 1)
        }
        #expect(results.indices.filter { !results[$0].questions.isEmpty } == [0, 5, 20, 80])
        #expect(results.allSatisfy { $0.reply == ($0.questions.isEmpty ? nil : .cancelled) })
        #expect(try desktop.send(granted).code != nil)
        desktop.test.advanceClock(by: -1000)
        _ = try desktop.approve()
    }

    @Test func aSecondPromptNeverReplacesTheFirst() throws {
        let session = Session(store: desktop.test.store, passphraseFile: nil, prompter: nil)
        let consent = ConsentRequest("First", "", facts: [], confirmLabel: "Allow")
        _ = try PromptRateLimiter(session).ask(consent, of: DialogPrompter { _, _ in .index(0) }) {
            desktop.test.advanceClock(by: 10)
            let second = try desktop.send(answers: .index(0))
            #expect(second == .init(reply: nil, failure: PromptRateLimiter.paused.description, questions: []))
            #expect(!PromptRateLimiter(session).allowsMessage())
        }
        #expect([1, 2].map { _ in PromptRateLimiter(session).allowsMessage() } == [true, false])
        let expired = ConsentRequest("Late", "", facts: [], confirmLabel: "Allow", timeout: 0)
        #expect(throws: PromptRateLimiter.timedOut) {
            try PromptRateLimiter(session).ask(expired, of: DialogPrompter { _, _ in nil })
        }
    }

    @Test func aLockedVaultShowsANoticeBeforeAnyPassphrasePrompt() throws {
        let credentials = try desktop.approve()
        let declined = try desktop.send(credentials, isLocked: true)
        #expect(declined.reply == .cancelled)
        #expect(declined.questions.count == 1)
        #expect(declined.questions[0].kind != .password)
        #expect(try desktop.send(credentials, answers: .index(0), isLocked: true).questions.isEmpty)
        desktop.test.advanceClock(by: 5)
        let agreed = try desktop.send(
            credentials, answers: .index(0), .text(Secret(TestVault.passphrase.utf8)), isLocked: true)
        #expect(agreed.code != nil)
        #expect(agreed.questions.count == 2)
    }

    @Test func aCodeAboutToExpireIsWaitedOut() throws {
        let credentials = try desktop.approve()
        let start = desktop.test.now
        desktop.test.advanceClock(by: 24)
        #expect(try desktop.send(credentials).code == desktop.code(at: start))
        desktop.test.advanceClock(by: 2)
        #expect(try desktop.send(credentials).code == desktop.code(at: start + 30))
        #expect(desktop.test.now == start + 30)
    }

    @Test func aRevocationDuringThatWaitHolds() throws {
        let credentials = try desktop.approve()
        let test = desktop.test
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
        let handler = try CodeRequestHandler(
            FetchCodeRequest(url: link(credentials)), session: session, keys: desktop, replySender: desktop,
            preapproved: nil)
        let failure = #expect(throws: Failure.self) { try handler.respond() }
        #expect(failure?.code == .requestNotApproved)
    }

    @Test func useIsLimitedAndCountersAreSavedFirst() throws {
        let credentials = try desktop.approve(1)
        desktop.state.withLock { $0.canStart = false }
        try desktop.send(credentials)
        #expect(try desktop.test.accounts()[1].generator.counter == 2)
        desktop.state.withLock { $0.canStart = true }
        #expect(try desktop.send(credentials).code == "359152")
        for expected: UInt64 in [10, 20, 20] {
            let results = try (0..<12).map { _ in try desktop.send(credentials) }
            #expect(
                results.last?.reply == .failure(.tooOften, message: "Too many requests. Try again later."))
            #expect(try desktop.test.accounts()[1].generator.counter == expected)
            desktop.test.advanceClock(by: 60)
        }
        desktop.test.advanceClock(by: 3600)
        #expect(try desktop.send(credentials).code != nil)
    }

    @Test func anotherHandlerIsAskedAbout() throws {
        let credentials = try desktop.approve()
        desktop.state.withLock { $0.handler = .init(name: "Thief", identity: "thief.desktop") }
        #expect(try desktop.send(["client_secret": "wrong"]) == refused)
        #expect(try desktop.send(credentials).reply == .cancelled)
        desktop.test.advanceClock(by: 5)
        #expect(try desktop.send(credentials, answers: .index(0)).code != nil)
        #expect(try desktop.send(credentials).questions.isEmpty)
    }

    @Test func aSecretThatCannotBeDeliveredLeavesNoGrant() throws {
        desktop.state.withLock { $0.canStart = false }
        #expect(try desktop.send(answers: .index(0)).failure == "It did not start.")
        #expect(try desktop.grants.isEmpty)
        desktop.state.withLock { $0.handler = nil }
        #expect(try desktop.send(answers: .index(0)).questions.isEmpty)
    }

    @Test func removingAnAccountEndsItsGrantsForGood() throws {
        let credentials = try desktop.approve()
        let before = try desktop.test.vault.records()
        try desktop.test.vault.update { try $0.trash($0.account("A"), at: 1) }
        #expect(try desktop.send(credentials) == refused)
        #expect(try desktop.grants.isEmpty)
        try desktop.test.vault.update { $0.restore(from: before) }
        #expect(try desktop.test.accounts().count == 2)
        #expect(try desktop.send(credentials) == refused)
    }

    @Test func aRevocationWinsOverMergesAndRestores() throws {
        let credentials = try desktop.approve()
        var elsewhere = try desktop.test.vault.records().shared
        elsewhere.revoke(elsewhere.grants)
        desktop.state.withLock { $0.handler = .init(name: "New", identity: "new.desktop") }
        try desktop.send(credentials, answers: .index(0))
        let here = try desktop.test.vault.records()
        #expect(here.grants.count == 1)
        #expect(elsewhere.merging(here.shared).grants.isEmpty)
        try desktop.test.vault.update {
            $0.merge(elsewhere)
            $0.restore(from: here)
        }
        #expect(try desktop.send(credentials) == refused)
    }
}
