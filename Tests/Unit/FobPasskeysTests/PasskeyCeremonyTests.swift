import FobLinux
import FobOTP
import FobPasskeys
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

struct PasskeyCeremonyTests {
    private let user: ConsentingUser

    init() throws { user = try ConsentingUser() }

    @Test func aListOfUnknownCredentialTypesAllowsNothing() throws {
        try user.save(.sample())
        let error = #expect(throws: WebAuthnError.self) {
            try user.get(#"{"challenge": "", "allowCredentials": [{"type": "x", "id": "AQ"}]}"#)
        }
        #expect(error?.cause.category == .noSingleMatch)
    }

    @Test func anEmptyListAllowsAnyDiscoverablePasskey() throws {
        try user.save(.sample())
        #expect(try user.get(#"{"challenge": "", "allowCredentials": []}"#)["id"].string == "AQ")
    }

    @Test func anImportedCounterAdvancesAndStoredFlagsAreSent() throws {
        var passkey = try Passkey.sample()
        passkey.counter = 41
        passkey.isBackupEligible = false
        passkey.isBackedUp = false
        try user.save(passkey)
        for counter: UInt8 in [42, 43] {
            let data = try user.get(#"{"challenge": ""}"#)["response"]["authenticatorData"].string
            let presentAndVerified: UInt8 = 5
            #expect(Base64.decode(data)?.suffix(5) == [presentAndVerified, 0, 0, 0, counter])
        }
    }

    @Test func cancelingWhileThePassphraseIsTypedSavesNoPasskey() throws {
        let cancellation = Cancellation()
        let prompter = DialogPrompter(until: cancellation) { request, _ in
            guard request.kind == .password else { return .index(0) }
            cancellation.cancel()
            return .text(Secret(TestVault.passphrase.utf8))
        }
        let ceremony = PasskeyCeremony(
            session: Session(store: user.test.store, passphraseFile: nil, prompter: prompter),
            until: cancellation)
        let error = #expect(throws: WebAuthnError.self) {
            try ceremony.create(Array(ConsentingUser.creationOptions.utf8), origin: ConsentingUser.origin)
        }
        #expect(error?.code == .notAllowed)
        #expect(try user.passkeys.isEmpty)
    }
}
