import FobLinux
import FobPasskeys
import FobSession
import FobTestSupport
import FobText
import FobVault

/// A user who has a vault and a passphrase file, and who consents to everything.
struct ConsentingUser {
    static let origin = "https://example.org"
    static let creationOptions =
        #"{"rp": {"name": "A"}, "user": {"id": "AQ", "name": "me", "displayName": ""}, "challenge": "AA", "pubKeyCredParams": []}"#

    let test: TestVault

    init() throws { test = try TestVault() }

    var passkeys: [Passkey] { get throws { try test.vault.records().allPasskeys } }

    /// The environment in which a library finds this user's vault and passphrase.
    func environment() throws -> Environment {
        let variables = [
            "FOB_HOME": "\(test.store.folder)", "FOB_PASSPHRASE_FILE": "\(try passphraseFile())",
        ]
        return Environment { variables[$0] }
    }

    func save(_ passkey: Passkey) throws { _ = try test.vault.update { try $0.register(passkey, at: 1) } }

    func create(_ options: String) throws -> JSON {
        try ceremony().create(Array(options.utf8), origin: Self.origin)
    }

    func get(_ options: String) throws -> JSON {
        try ceremony().get(Array(options.utf8), origin: Self.origin)
    }

    private func passphraseFile() throws -> Path { try test.scratch.file("passphrase", TestVault.passphrase) }

    private func ceremony() throws -> PasskeyCeremony {
        let session = Session(store: test.store, passphraseFile: try passphraseFile(), prompter: nil)
        var ceremony = PasskeyCeremony(session: session, until: Cancellation())
        ceremony.offered = [.vault]
        ceremony.hasConsent = true
        return ceremony
    }
}
