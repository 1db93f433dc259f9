import FobCrypto
import FobLinux
import FobPasskeys
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

@MainActor struct SignalTests {
    private let user: ConsentingUser
    private let receiver: SignalReceiver
    /// The sample passkey has the ID AQ, the user handle Ag, and the time 1.
    private let unknown: JSON = ["rpId": "example.org", "credentialId": "AQ"]

    init() throws {
        user = try ConsentingUser()
        try user.save(.sample())
        receiver = Self.receiver(for: user.test, isUnlocked: true)
    }

    private static func receiver(for test: TestVault, isUnlocked: Bool) -> SignalReceiver {
        SignalReceiver(uptime: { 0 }) { cancellation in
            let session = Session(store: test.store, passphraseFile: nil, prompter: nil)
            if isUnlocked { session.adopt(test.vault) }
            return PasskeyCeremony(session: session, until: cancellation)
        }
    }

    @discardableResult private func send(
        _ name: String, _ options: JSON, from origin: String = "https://login.example.org",
        informedAt: Int = 1, to other: SignalReceiver? = nil
    ) -> String {
        let receiver = other ?? receiver
        defer { receiver.waitUntilFollowed() }
        return receiver.receive(
            ["method": "signal" + name, "options": options, "informedAt": informedAt * 1000], from: origin)
    }

    private func accept(_ ids: [String], of userID: String = "Ag", informedAt: Int = 1) {
        send(
            "AllAcceptedCredentials",
            ["rpId": "example.org", "userId": userID, "allAcceptedCredentialIds": ids],
            informedAt: informedAt)
    }

    private func rename(to name: String) {
        send(
            "CurrentUserDetails", ["rpId": "example.org", "userId": "Ag", "name": name, "displayName": "New"])
    }

    private var passkey: Passkey { get throws { try #require(try user.passkeys.first) } }

    @Test func anUnknownPasskeyGoesToTheTrashAndTheUserIsTold() throws {
        let replyWithoutMatch = send("UnknownCredential", ["rpId": "example.org", "credentialId": "Aw"])
        #expect(try passkey.trashedAt == nil)
        #expect(send("UnknownCredential", unknown) == replyWithoutMatch)
        #expect(try passkey.isTrashedBySite)
        #expect(user.test.warnings.contains { $0.hasPrefix("example.org no longer accepts") })
    }

    @Test(arguments: ["https://example.com", "https://notexample.org", "http://example.org"])
    func anotherSiteCannotSignal(origin: String) throws {
        #expect(send("UnknownCredential", unknown, from: origin).contains("SecurityError"))
        #expect(try passkey.trashedAt == nil)
    }

    @Test func aSignalLeavesThePasskeysOfOtherRPIDs() throws {
        send("UnknownCredential", ["rpId": "login.example.org", "credentialId": "AQ"])
        #expect(try passkey.trashedAt == nil)
    }

    @Test func aLockedVaultGivesTheSameReplyAndStaysAsItIs() throws {
        #expect(
            send("UnknownCredential", unknown, to: Self.receiver(for: user.test, isUnlocked: false)) == "{}")
        #expect(try passkey.trashedAt == nil)
    }

    @Test func aListTrashesWhatItOmitsAndBringsBackWhatItHas() throws {
        let before = try user.test.store.path.bytes()
        accept(["AQ"])
        accept([], of: "Aw")
        #expect(try user.test.store.path.bytes() == before)
        for _ in 1...2 {
            accept(["Aw"])
            #expect(try passkey.isTrashedBySite)
            accept(["Aw", "AQ"])
            #expect(try passkey.trashedAt == nil)
        }
    }

    @Test func aFailedRegistrationBringsBackThePasskeyThatItReplaced() throws {
        func usableAfterRegistering(_ id: UInt8, _ signal: () -> Void) throws -> [[UInt8]] {
            let new = try Passkey(
                credentialID: [id], rpID: "example.org", userHandle: [2], userName: "me", displayName: "",
                key: SigningKey(generating: .es256))
            _ = try user.test.vault.update { try $0.register(new, at: UnixTime(id)) }
            signal()
            return try user.passkeys.filter { $0.trashedAt == nil }.map(\.credentialID)
        }
        let third: JSON = ["rpId": "example.org", "credentialId": "Aw"]
        #expect(try usableAfterRegistering(3) { send("UnknownCredential", third) } == [[1]])
        #expect(try usableAfterRegistering(4) { accept(["AQ"], informedAt: 9) } == [[1]])
        #expect(try usableAfterRegistering(5) { accept(["AQ", "BQ"], informedAt: 9) } == [[5]])
        #expect(try usableAfterRegistering(6) { accept([], informedAt: 9) } == [])
    }

    @Test func aListSparesAPasskeyThatIsNewerThanThePage() throws {
        accept([], informedAt: 0)
        #expect(try passkey.trashedAt == nil)
    }

    @Test func anEmptyUserHandleMatchesNoPasskey() throws {
        try user.save(
            Passkey(
                credentialID: [9], rpID: "example.org", userHandle: [], userName: "", displayName: "",
                key: SigningKey(generating: .es256)))
        accept([], of: "")
        #expect(try user.passkeys.allSatisfy { $0.trashedAt == nil })
    }

    @Test func theUserOverrulesTheSite() throws {
        accept([])
        let trashed = try passkey
        try user.test.vault.update { $0.untrash(trashed) }
        accept([])
        send("UnknownCredential", unknown)
        #expect(try passkey.trashedAt == nil)
        try user.test.vault.update { $0.trash(trashed, at: 2) }
        accept(["AQ"])
        #expect(try passkey.trashedAt == 2)
        #expect(try !passkey.isTrashedBySite)
    }

    @Test func aSiteRenamesItsAccountButNotInALoop() throws {
        for number in 1...22 { rename(to: "name \(number)") }
        #expect(try (passkey.userName, passkey.displayName) == ("name 20", "New"))
    }
}
