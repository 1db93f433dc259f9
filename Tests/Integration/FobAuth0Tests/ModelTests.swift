import FobAuth0
import FobAuth0Screens
import FobLinux
import FobOTP
import FobPasskeys
import FobSession
import FobTestSupport
import FobText
import Testing

@MainActor private final class Keeper: FactorStore {
    let placesForCodes = ["Here"]
    var isFull = false
    var kept = 0

    func store(_ uri: OTPAuthURI, at place: String) throws { try store(recoveryCode: "", isConfirmed: true) }
    func store(recoveryCode: String, isConfirmed: Bool) throws {
        guard !isFull else { throw Failure("It is full.") }
        kept += isConfirmed ? 1 : 0
    }
}

@MainActor @Suite(.serialized, .enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct ModelTests {
    let front: SandboxProxy
    let model: MFAModel

    init() async throws {
        let (front, test) = (try SandboxProxy(), try TestVault())
        self.front = front
        model = MFAModel(MyAccount(front.tenant, tokens: Login(front.tenant, route: front.browser))) {
            options, origin in
            var ceremony = VaultCeremony(
                session: Session(
                    store: test.store, passphraseFile: try test.scratch.file("p", TestVault.passphrase),
                    prompter: nil), until: Cancellation())
            ceremony.hasConsent = true
            return try ceremony.register(options, origin: origin)
        }
        await model.load()
        try #require(model.activity.error?.kind == .loginRequired)
        await model.logIn()
        _ = try front.calls()
    }

    func begin(_ factor: Factor) async throws -> EnrolmentModel {
        await model.methods(of: factor).isEmpty ? model.open(factor) : model.add(factor)
        guard case .enrolling(let enrolment) = model.page else { throw Failure("It is not enrolling.") }
        return enrolment
    }

    @Test func whatWasTypedOutlastsARateLimitAndACodeIsWipedAfterUse() async throws {
        let phone = try await begin(.phone)
        phone.address = "+1 555 123 4567"
        await phone.start()
        #expect(try phone.warning != nil && front.calls().isEmpty)
        await phone.start()
        phone.code = "12"
        await phone.confirm()
        #expect(try phone.code == "12" && front.calls() == ["POST methods"])
        phone.code = "0000"
        await phone.confirm()
        #expect(phone.code.isEmpty && model.activity.error?.kind == .invalid)
        await phone.start()
        phone.code = try front.lastCode()
        try front.fault("verify", ["status": 429, "headers": ["retry-after": "2"] as JSON])
        async let confirming: Void = phone.confirm()
        while model.activity.secondsToWait == 0, model.page != .methods(.phone) {
            try await Task.sleep(for: .milliseconds(20))
        }
        #expect(phone.code.count == 6 && model.activity.isBusy)
        await confirming
        #expect(phone.code.isEmpty && model.toast == "Phone added" && model.summary(of: .phone) == "1 set up")

        model.beginRenaming(model.methods(of: .phone)[0])
        model.name = "Work"
        await model.confirm()
        model.beginRemoving(try #require(model.methods(of: .phone).first { $0.title == "Work" }))
        try front.fault("DELETE", ["status": 409])
        await model.confirm()
        #expect(model.methods(of: .phone).count == 1)
        await model.activity.retry()
        #expect(
            try model.page == .methods(.phone) && model.methods(of: .phone).isEmpty
                && !front.calls().contains("GET methods"))
    }

    @Test func nothingIsConfirmedThatIsNotStored() async throws {
        let keeper = Keeper()
        (model.factorStore, keeper.isFull) = (keeper, true)
        await (try begin(.totp)).keep(at: "Here")
        model.back()
        await (try begin(.recoveryCode)).keepRecoveryCode()
        #expect(
            try model.activity.error?.description == "It is full."
                && front.calls() == ["POST methods", "POST methods"])
        keeper.isFull = false
        await model.activity.retry()
        #expect(model.summary(of: .recoveryCode) == "1 set up")
        model.back()
        await (try begin(.totp)).keep(at: "Here")
        #expect(keeper.kept == 2 && model.summary(of: .totp) == "1 set up")
    }

    @Test func pushAndPasskeysAreEnrolledAndWhatIsAbandonedIsShown() async throws {
        #expect(model.factors == Factor.enrollable)
        await model.add(Factor(rawValue: "webauthn-roaming"))
        #expect(try front.calls().isEmpty)
        let push = try await begin(.push)
        await push.confirm()
        #expect(model.activity.error?.description.hasPrefix("The phone has not finished") == true)
        try front.send("/sandbox/phone", "")
        await push.confirm()
        await (try begin(.passkey)).start()
        let email = try await begin(.email)
        email.address = "me@example.com"
        await email.start()
        model.back()
        #expect(model.page == .overview)
        await model.load(refreshing: true)
        #expect(
            [.push, .passkey, .email].map(model.summary) == [
                "1 set up", "1 set up", "Not set up, 1 unfinished",
            ])
    }
}
