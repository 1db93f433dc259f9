import FobAuth0
import FobAuth0Screens
import FobLinux
import FobOTP
import FobPasskeys
import FobSession
import FobTestSupport
import FobText
import Testing

@MainActor private final class RecordingStore: FactorStore {
    // Two keys of one model that show no serial number have the same title.
    let locations = [[1], [2]].map {
        StorageLocation(id: .securityKey(reader: "USB", salt: $0), title: "On a Key")
    }
    var isFull = false
    var fillsUpAfterOneWrite = false
    var secretLocations: [StorageLocation.ID] = []
    var recoveryCodeStates: [Bool] = []

    func store(_ uri: OTPAuthURI, in location: StorageLocation.ID) throws {
        guard !isFull else { throw Failure("It is full.") }
        secretLocations.append(location)
    }

    func store(recoveryCode: String, isConfirmed: Bool) throws {
        guard !isFull else { throw Failure("It is full.") }
        recoveryCodeStates.append(isConfirmed)
        isFull = fillsUpAfterOneWrite
    }
}

@MainActor @Suite(.serialized) struct ScreenModelTests {
    let proxy: SandboxProxy
    let model: MFAModel
    private let store = RecordingStore()

    init() async throws {
        let vault = try TestVault()
        proxy = try SandboxProxy()
        let account = MyAccount(proxy.tenant, tokens: Login(proxy.tenant, route: proxy.browser))
        model = MFAModel(account) { options, origin in
            let passphraseFile = try vault.scratch.file("passphrase", TestVault.passphrase)
            var ceremony = PasskeyCeremony(
                session: Session(store: vault.store, passphraseFile: passphraseFile, prompter: nil),
                until: Cancellation())
            ceremony.hasConsent = true
            return try ceremony.register(options, origin: origin)
        }
        model.factorStore = store
        await model.load()
        try #require(model.activity.error?.reason == .notLoggedIn)
        await model.logIn()
        try proxy.takeRequests()
    }

    private func beginAdding(_ factor: Factor) async throws -> EnrolmentModel {
        await model.add(factor)
        guard case .enrolling(let enrollment) = model.page else { throw Failure("It is not enrolling.") }
        return enrollment
    }

    private func phoneWaitingForItsCode() async throws -> EnrolmentModel {
        let phone = try await beginAdding(.phone)
        phone.address = "+1 201 555 0123"
        await phone.start()
        try proxy.takeRequests()
        return phone
    }

    @Test func aDoubtfulPhoneNumberIsSentToOnlyAtTheSecondTry() async throws {
        let phone = try await beginAdding(.phone)
        phone.address = "+1 555 123 4567"
        await phone.start()
        #expect(phone.warning != nil)
        #expect(try proxy.takeRequests().isEmpty)
        await phone.start()
        #expect(try proxy.takeRequests() == ["POST methods"])
    }

    @Test func anIncompleteCodeIsKeptAndAWrongOneIsCleared() async throws {
        let phone = try await phoneWaitingForItsCode()
        phone.code = "12"
        await phone.confirm()
        #expect(phone.code == "12")
        #expect(try proxy.takeRequests().isEmpty)

        phone.code = "0000"
        await phone.confirm()
        #expect(phone.code.isEmpty)
        #expect(model.activity.error?.kind == .invalid)
    }

    @Test func aCodeOutlastsARateLimit() async throws {
        let phone = try await phoneWaitingForItsCode()
        phone.code = try proxy.lastSentCode()
        try proxy.addFault("verify", ["status": 429, "headers": ["retry-after": "2"] as JSON])
        async let confirming: Void = phone.confirm()
        while model.activity.secondsToWait == 0, model.activity.error == nil, model.page != .methods(.phone) {
            try await Task.sleep(for: .milliseconds(20))
        }
        #expect(phone.code.count == 6)
        #expect(model.activity.isBusy)

        await confirming
        #expect(phone.code.isEmpty)
        #expect(model.toast == "Phone added")
        #expect(model.summary(of: .phone) == "1 set up")
    }

    @Test func renamingAndRemovingUpdateTheListWithoutFetchingIt() async throws {
        let phone = try await phoneWaitingForItsCode()
        phone.code = try proxy.lastSentCode()
        await phone.confirm()
        model.beginRenaming(try #require(model.methods(of: .phone).first))
        model.name = "Work"
        await model.confirm()

        model.beginRemoving(try #require(model.methods(of: .phone).first { $0.title == "Work" }))
        try proxy.addFault("DELETE", ["status": 409])
        await model.confirm()
        #expect(model.methods(of: .phone).count == 1)
        await model.activity.retry()
        #expect(model.page == .methods(.phone))
        #expect(model.methods(of: .phone).isEmpty)
        #expect(try !proxy.takeRequests().contains("GET methods"))
    }

    @Test func aSecretThatCannotBeStoredIsNotConfirmed() async throws {
        store.isFull = true
        try await beginAdding(.totp).enrollStoringSecret(in: store.locations[0].id)
        #expect(model.activity.error?.description == "It is full.")
        #expect(try proxy.takeRequests() == ["POST methods"])
    }

    @Test func aSecretIsStoredOnceInTheChosenLocationEvenIfConfirmingFails() async throws {
        try proxy.addFault("verify", ["status": 409])
        let totp = try await beginAdding(.totp)
        await totp.enrollStoringSecret(in: totp.storageLocations[1].id)
        #expect(totp.secretLocation == store.locations[1].id)

        await model.activity.retry()
        #expect(store.secretLocations == [store.locations[1].id])
        #expect(model.summary(of: .totp) == "1 set up")
    }

    @Test func aRecoveryCodeIsStoredBeforeAndAfterItIsConfirmed() async throws {
        store.isFull = true
        try await beginAdding(.recoveryCode).storeRecoveryCode()
        #expect(try proxy.takeRequests() == ["POST methods"])

        store.isFull = false
        await model.activity.retry()
        #expect(store.recoveryCodeStates == [false, true])
        #expect(model.summary(of: .recoveryCode) == "1 set up")
    }

    @Test func aConfirmedRecoveryCodeIsASuccessEvenIfItCannotBeMarked() async throws {
        store.fillsUpAfterOneWrite = true
        try await beginAdding(.recoveryCode).storeRecoveryCode()
        #expect(model.activity.error == nil)
        #expect(model.page == .methods(.recoveryCode))
        #expect(model.summary(of: .recoveryCode) == "1 set up")
        #expect(
            model.warning
                == "The recovery code is valid and saved, but could not be marked as confirmed. It is full.")

        model.back()
        #expect(model.warning == nil)
    }

    @Test func loadingBothListsNeedsOneStepUp() async throws {
        let account = try await proxy.loggedInAccount()
        let visitCount = proxy.visitedPaths.count
        try proxy.control("step-up")
        let model = MFAModel(account)
        await model.load()
        #expect(model.factors != nil)
        #expect(
            proxy.visitedParameter("scope").dropFirst(visitCount) == [
                "openid read:me:authentication_methods read:me:factors"
            ])
    }

    @Test func aFactorThatCannotBeEnrolledIsOnlyShown() async throws {
        #expect(model.factors == Factor.enrollable)
        let securityKey = Factor(rawValue: "webauthn-roaming")
        await model.open(securityKey)
        #expect(model.page == .methods(securityKey))
        #expect(try proxy.takeRequests().isEmpty)
    }

    @Test func pushIsConfirmedOnceThePhoneHasScannedIt() async throws {
        let push = try await beginAdding(.push)
        await push.confirm()
        #expect(model.activity.error?.kind == .invalid)
        try proxy.control("phone")
        await push.confirm()
        #expect(model.summary(of: .push) == "1 set up")
    }

    @Test func aPasskeyIsAddedToTheConfiguredConnection() async throws {
        model.passkeyConfiguration = PasskeyConfiguration(connection: "other")
        let passkey = try await beginAdding(.passkey)
        await passkey.start()
        #expect(model.activity.error?.kind == .invalid)

        model.passkeyConfiguration = PasskeyConfiguration(
            connection: "Username-Password-Authentication", identityUserID: "sandbox|1")
        await passkey.start()
        #expect(model.summary(of: .passkey) == "1 set up")
    }

    @Test func anAbandonedEnrollmentIsShownAsUnfinished() async throws {
        _ = try await phoneWaitingForItsCode()
        model.back()
        #expect(model.page == .overview)
        await model.load(refreshing: true)
        #expect(model.summary(of: .phone) == "Not set up, 1 unfinished")
    }

    @Test func aRevokedLoginClearsTheScreensUntilTheNextLogin() async throws {
        try await beginAdding(.recoveryCode).confirm()
        model.beginRemoving(try #require(model.methods(of: .recoveryCode).first))
        try proxy.control("revoke")
        await model.confirm()
        #expect(model.activity.error?.description == "Your login has ended. Log in again.")
        #expect(model.page == .overview)
        #expect(model.factors == nil)

        await model.logIn()
        #expect(model.summary(of: .recoveryCode) == "1 set up")
    }
}
