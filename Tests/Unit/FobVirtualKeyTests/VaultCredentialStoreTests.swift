import FobCrypto
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import FobVirtualKey
import Synchronization
import Testing

@testable import FobCTAP

/// A vault behind the virtual key, and a user who gives these answers in turn.
private final class Rig: Sendable {
    let test: TestVault
    let dialogs: ScriptedDialogs
    let store: VaultCredentialStore
    private let state = State()

    private final class State: Sendable {
        let isLocked = Atomic(false)
    }

    init(
        _ answers: ConsentConversation.Event..., passkeys: [Passkey] = [], hasOtherKey: Bool = false,
        hasDisplay: Bool = true
    ) throws {
        let test = try TestVault()
        _ = try test.vault.update { try $0.importPasskeys(passkeys, at: 1) }
        self.test = test
        dialogs = ScriptedDialogs(answers)
        store = VaultCredentialStore(
            environment: ConsentEnvironment(
                show: dialogs.show, hasDisplay: { hasDisplay }, hasOtherKey: { hasOtherKey }),
            uptime: { test.store.clock.preciseNow },
            makeSession: { [state] prompter in
                let session = Session(store: test.store, passphraseFile: nil, prompter: prompter)
                if !state.isLocked.load(ordering: .relaxed) { session.resume(with: test.vault.key) }
                return session
            })
    }

    /// There is no agent, so a test says when the vault is unlocked.
    func setLocked(_ isLocked: Bool) { state.isLocked.store(isLocked, ordering: .relaxed) }

    var passkeys: [Passkey] { get throws { try test.vault.records().passkeys } }

    func token(_ kind: CeremonyKind, for rpID: String = "example.org") throws -> CeremonyConsent {
        try store.authorize(kind, for: rpID, during: CTAPCall(until: Cancellation()))
    }

    func select() throws { try store.select(during: CTAPCall(until: Cancellation())) }

    @discardableResult func make(
        _ rpID: String = "example.org", name: String = "me", handle: UInt8 = 1, isDiscoverable: Bool = false,
        excluding: [[UInt8]] = [], consent: CeremonyConsent? = nil
    ) throws -> Credential {
        let request = CredentialRequest(
            rpID: rpID, user: CredentialUser(handle: [handle], name: name, displayName: ""),
            algorithm: .es256,
            isDiscoverable: isDiscoverable, protection: .verificationOptional, excludedIDs: excluding,
            needsVerification: consent != nil)
        return try store.makeCredential(request, consent: consent, during: CTAPCall(until: Cancellation()))
            .credential
    }

    func get(
        _ ids: [[UInt8]]?, rpID: String = "example.org", isSilent: Bool = false,
        consent: CeremonyConsent? = nil,
        during call: CTAPCall = CTAPCall(until: Cancellation())
    ) throws -> (credentials: [Credential], isVerified: Bool) {
        let request = AssertionRequest(
            rpID: rpID, allowedIDs: ids, needsPresence: !isSilent, needsVerification: consent != nil)
        return try store.credentials(for: request, consent: consent, during: call)
    }

    func probe(_ id: UInt8) throws -> Bool { try !get([[id]], isSilent: true).credentials.isEmpty }
}

extension Passkey {
    fileprivate static func account(_ number: UInt8, rpID: String = "example.org") throws -> Passkey {
        try Passkey(
            credentialID: [number], rpID: rpID, userHandle: [number], userName: "user \(number)",
            displayName: "",
            key: SigningKey(generating: .es256))
    }
}

extension CTAPCall {
    /// A call that the client cancels when it starts to wait for the given time, as if another key had been touched.
    fileprivate static func canceled(atWait number: Int) -> CTAPCall {
        final class Counter: Sendable { let waits = Atomic(0) }
        let (cancellation, counter) = (Cancellation(), Counter())
        return CTAPCall(until: cancellation) { isWaiting in
            if isWaiting, counter.waits.add(1, ordering: .relaxed).newValue == number {
                cancellation.cancel()
            }
        }
    }
}

struct VaultCredentialStoreTests {
    @Test func aTokensConsentCoversTheProbeAndTheSignIn() throws {
        let rig = try Rig(.typePassphrase, passkeys: [.account(1)])
        let consent = try rig.token(.signIn)
        #expect(try rig.get([[1]], isSilent: true, consent: consent).credentials.count == 1)
        let (credentials, isVerified) = try rig.get([[1]], consent: consent)
        #expect(credentials.map(\.id) == [[1]] && isVerified)
        #expect(rig.dialogs.asked.count == 1)
        #expect(
            rig.dialogs.asked.first?.facts == [
                .init("The program says that the site is", "example.org"), .init("Account", "user 1"),
            ])
    }

    @Test func theAccountIsChosenInTheTokensDialog() throws {
        let rig = try Rig(
            .typePassphrase, .confirmed(option: 1, secret: Secret([])), passkeys: [.account(1), .account(2)])
        let (credentials, _) = try rig.get(nil, consent: rig.token(.signIn))
        #expect(credentials.map(\.user?.name) == [rig.dialogs.asked.last?.options.last?.title])
        #expect(rig.dialogs.asked.map { $0.verification != nil } == [true, false])
        #expect(rig.dialogs.opened.count == 1)
    }

    @Test func presenceAloneIsNotVerification() throws {
        let rig = try Rig(.approve, passkeys: [.account(1)])
        #expect(try !rig.get([[1]]).isVerified)
    }

    @Test func aRefusalDoesNotMakeOpenSSHAskForAPIN() throws {
        let rig = try Rig(passkeys: [.account(1, rpID: "ssh:")])
        #expect(throws: CTAPError.notAllowed) { try rig.get([[1]], rpID: "ssh:") }
        #expect(throws: CTAPError.notAllowed) { try rig.make("ssh:") }
        #expect(throws: CTAPError.notAllowed) { try rig.token(.signIn, for: "ssh:") }
    }

    @Test func nothingIsMadeOrSignedWithoutAnApproval() throws {
        let rig = try Rig(passkeys: [.account(1)])
        #expect(throws: CTAPError.operationDenied) { try rig.get([[1]]) }
        #expect(throws: CTAPError.operationDenied) { try rig.make() }
        #expect(throws: CTAPError.operationDenied) { try rig.token(.signIn) }
        #expect(try rig.passkeys.count == 1)
        #expect(try !Rig(passkeys: [.account(1)], hasDisplay: false).probe(1))
    }

    @Test func closingTheDialogTakesBackATokensConsent() throws {
        let rig = try Rig(.typePassphrase, passkeys: [.account(1)])
        let consent = try rig.token(.signIn)
        rig.dialogs.opened.first?.conversation?.send(.closed)
        #expect(throws: CTAPError.operationDenied) { try rig.get([[1]], isSilent: true, consent: consent) }
        #expect(throws: CTAPError.operationDenied) { try rig.get([[1]], consent: consent) }
    }

    @Test func aTokensConsentCoversOnlyTheAccountThatWasShown() throws {
        let rig = try Rig(.typePassphrase, passkeys: [.account(1)])
        let consent = try rig.token(.signIn)
        _ = try rig.test.vault.update { try $0.importPasskeys([.account(2)], at: 2) }
        #expect(try rig.get([[2]], isSilent: true, consent: consent).credentials.isEmpty)
        #expect(throws: CTAPError.operationDenied) { try rig.get([[2]], consent: consent) }
        #expect(rig.dialogs.asked.last?.facts.last == .init("Account", "user 2"))
    }

    @Test(
        arguments: [
            (CredentialProtection.verificationOptionalWithID, nil, false),
            (.verificationRequired, [[1]], false),
            (.verificationRequired, [[9], [1]], true),
        ] as [(CredentialProtection, [[UInt8]]?, Bool)])
    func aProtectedPasskeyVerifiesTheUserUnasked(
        protection: CredentialProtection, ids: [[UInt8]]?, probesFirst: Bool
    ) throws {
        var passkey = try Passkey.account(1)
        passkey.protection = protection
        let rig = try Rig(.typePassphrase, passkeys: [passkey])
        #expect(try rig.get(nil, isSilent: true).credentials.isEmpty)
        if probesFirst { #expect(try rig.get(ids, isSilent: true).isVerified) }
        let (credentials, isVerified) = try rig.get(ids)
        #expect(credentials.map(\.id) == [[1]] && isVerified)
        #expect(rig.dialogs.asked.map { $0.verification != nil } == [true])
    }

    @Test func lockingTakesBackATokensConsent() throws {
        let rig = try Rig(.typePassphrase, passkeys: [.account(1)])
        let consent = try rig.token(.signIn)
        rig.setLocked(true)
        #expect(throws: CTAPError.operationDenied) { try rig.get([[1]], consent: consent) }
    }

    @Test func aRegistrationAsksAgainOnlyBeforeItReplacesAPasskey() throws {
        let rig = try Rig(.typePassphrase, .typePassphrase, passkeys: [.account(1)])
        let made = try rig.make(
            "Example.org", handle: 2, isDiscoverable: true, consent: rig.token(.registration))
        #expect(made.prfSecret != nil && made.isBackupEligible && made.isBackedUp)
        #expect(try rig.passkeys.map(\.rpID) == ["example.org", "example.org"])
        #expect(throws: CTAPError.operationDenied) {
            try rig.make(handle: 1, isDiscoverable: true, consent: rig.token(.registration))
        }
        #expect(rig.dialogs.asked.map(\.confirmLabel) == ["Create", "Create", "Replace"])
        #expect(rig.dialogs.asked.last?.facts.last == .init("Account", "user 1"))
        #expect(rig.dialogs.opened.count == 2)
        #expect(try rig.passkeys.contains { $0.credentialID == [1] })
    }

    @Test func anExclusionIsReportedOnlyAfterTheUserAnswers() throws {
        let rig = try Rig(.approve, passkeys: [.account(1)])
        #expect(throws: CTAPError.credentialExcluded) { try rig.make(excluding: [[1]]) }
        #expect(throws: CTAPError.operationDenied) { try rig.make(excluding: [[1]]) }
    }

    @Test(arguments: [
        ("ssh:", "Create an SSH Key?", "SSH key"), ("ssh:work", "Create an SSH Key?", "SSH key: work"),
        ("pam://Desk", "Create a Key for Logins?", "Login and sudo on Desk"),
    ])
    func otherProgramsAreShownForWhatTheyAre(rpID: String, title: String, listed: String) throws {
        let rig = try Rig(.approve, .approve)
        let id = try rig.make(rpID).id
        #expect(try rig.get([id], rpID: rpID).credentials.map(\.id) == [id])
        #expect(rig.dialogs.asked.first?.title == title)
        #expect(try rig.passkeys.map(\.label) == ["\(listed) (me)"])
    }

    @Test(arguments: [
        "fob:vault", "https://example.org", "ssh:a b", "ssh:\u{202E}", "example.org:443", "bänk.de",
    ])
    func anRPIDThatCouldMisleadIsRefusedWithoutADialog(rpID: String) throws {
        let rig = try Rig(.approve)
        #expect(throws: CTAPError.invalidParameter) { try rig.make(rpID) }
        #expect(rig.dialogs.opened.isEmpty)
    }

    @Test func aNameCannotDrawOverTheSite() throws {
        let rig = try Rig(.approve)
        let accents = { String(repeating: "\u{301}", count: $0) }
        try rig.make(name: "a\(accents(40))e\(accents(2))\n")
        #expect(rig.dialogs.asked.first?.facts.last == .init("Account", "a\(accents(4))e\(accents(2))\\u{a}"))
    }

    @Test func onlyASignInAdvancesAnImportedCounter() throws {
        var counted = try Passkey.account(1)
        counted.counter = 5
        let rig = try Rig(.approve, passkeys: [counted])
        #expect(try rig.probe(1))
        #expect(try rig.get([[1]]).credentials.map(\.counter) == [6])
    }

    // MARK: A locked vault

    @Test func aLockedVaultAsksOnceAndOnlyForItsOwnPasskeys() throws {
        let rig = try Rig(.typePassphrase)
        _ = try rig.test.vault.update { try $0.importPasskeys([.account(1)], at: 1) }
        rig.setLocked(true)
        #expect(try !rig.probe(9))
        #expect(try rig.get(nil, isSilent: true).credentials.isEmpty)
        #expect(rig.dialogs.opened.isEmpty)

        #expect(try rig.probe(1))
        rig.setLocked(false)
        #expect(try rig.get([[1]]).isVerified)
        #expect(rig.dialogs.asked.count == 1)
        // That consent is spent.
        #expect(throws: CTAPError.operationDenied) { try rig.get([[1]]) }
    }

    @Test(
        arguments: [(2, "example.org", 0.0), (3, "other.example", 0), (1, "example.org", 4)]
            as [(UInt8, String, Double)])
    func aProbesConsentCoversNothingElse(id: UInt8, rpID: String, secondsLater: Double) throws {
        let rig = try Rig(
            .typePassphrase, passkeys: [.account(1), .account(2), .account(3, rpID: "other.example")])
        rig.setLocked(true)
        #expect(try rig.probe(1))
        rig.setLocked(false)
        rig.test.advanceClock(by: secondsLater)
        #expect(throws: CTAPError.operationDenied) { try rig.get([[id]], rpID: rpID) }
    }

    @Test func aProbesConsentDoesNotWidenByBecomingAToken() throws {
        let rig = try Rig(.typePassphrase, passkeys: [.account(1), .account(2)])
        rig.setLocked(true)
        #expect(try rig.probe(1))
        rig.setLocked(false)
        let consent = try rig.token(.signIn)
        #expect(throws: CTAPError.operationDenied) { try rig.get([[2]], consent: consent) }
    }

    @Test func withoutAnIndexADeclinedProbeSilencesTheRest() throws {
        let rig = try Rig(passkeys: [.account(1)])
        try PasskeyIndex(of: rig.test.store).remove()
        rig.setLocked(true)
        #expect(throws: CTAPError.operationDenied) { try rig.probe(8) }
        #expect(try !rig.probe(9))
        #expect(throws: CTAPError.operationDenied) { try rig.select() }
        #expect(rig.dialogs.opened.count == 1)
    }

    @Test func theIndexFollowsTheVaultOrSaysThatItCannotTell() throws {
        let test = try TestVault()
        let (index, file) = (PasskeyIndex(of: test.store), test.store.folder / "passkey-ids")
        _ = try test.vault.update { try $0.importPasskeys([.account(1)], at: 1) }
        #expect(file.isAbsent)
        try test.vault.indexPasskeys()
        #expect(index.containsAny(of: [[9], [1]]) == true)
        let old = try file.open().readAll(limit: 1000).revealBytes()
        try test.vault.update { $0.trash($0.passkeys[0], at: 2) }
        #expect(index.containsAny(of: [[1]]) == false)
        try file.replace(with: old)
        #expect(index.containsAny(of: [[1]]) == nil)
    }

    // MARK: Other keys, and limits

    @Test(arguments: [false, true]) func aRequestForAnotherKeyWaitsWithoutADialog(isLocked: Bool) throws {
        let rig = try Rig(passkeys: [.account(1)], hasOtherKey: true)
        rig.setLocked(isLocked)
        #expect(throws: CTAPError.userActionTimeout) { try rig.get([[9]], during: .canceled(atWait: 1)) }
        #expect(rig.dialogs.opened.isEmpty)
    }

    @Test func theUserCanLeaveARequestToAnotherDevice() throws {
        let rig = try Rig(.choseAlternative("Use Another Device"), passkeys: [.account(1)])
        #expect(throws: CTAPError.userActionTimeout) { try rig.get([[1]], during: .canceled(atWait: 2)) }
    }

    @Test func aLoneKeySaysThatItHasNoPasskey() throws {
        let rig = try Rig()
        #expect(throws: CTAPError.noCredentials) { try rig.token(.signIn) }
        #expect(try !rig.probe(9))
        #expect(throws: CTAPError.noCredentials) { try rig.select() }
        // ssh-keygen looks for an existing key before it makes a resident one.
        #expect(throws: CTAPError.noCredentials) { try rig.token(.signIn, for: "ssh:") }
        #expect(rig.dialogs.asked.map(\.title) == ["No Passkey for This Site", "No Passkey for This Site"])
    }

    @Test func unwantedRequestsAreLimited() throws {
        let rig = try Rig(passkeys: [.account(1)])
        for _ in 1...6 { #expect(throws: CTAPError.operationDenied) { try rig.get([[1]]) } }
        #expect(throws: CTAPError.notAllowed) { try rig.make("other.example") }
        for _ in 1...120 { #expect(try rig.probe(1)) }
        #expect(throws: CTAPError.notAllowed) { try rig.probe(1) }
        #expect(rig.dialogs.opened.count == 6)
        rig.test.advanceClock(by: 60)
        #expect(try rig.probe(1))
        #expect(throws: CTAPError.operationDenied) { try rig.get([[1]]) }
    }
}
