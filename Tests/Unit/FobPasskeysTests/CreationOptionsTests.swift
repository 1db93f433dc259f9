import FobPasskeys
import FobTestSupport
import FobText
import Testing

struct CreationOptionsTests {
    private let user: ConsentingUser

    init() throws { user = try ConsentingUser() }

    /// Valid options with one more member, which replaces an earlier one of the same name.
    private func options(with member: String) -> String {
        "\(ConsentingUser.creationOptions.dropLast()), \(member)}"
    }

    private func error(with member: String) throws -> WebAuthnError {
        try #require(throws: WebAuthnError.self, "\(member.prefix(80))") {
            try user.create(options(with: member))
        }
    }

    @Test func aMalformedMemberIsNamedInTheError() throws {
        let descriptors = Array(repeating: #"{"type": "public-key", "id": "AA"}"#, count: 1001)
        let messagesByMember = [
            #""challenge": null"#: "challenge is missing",
            #""challenge": [1]"#: "challenge must be base64url",
            #""challenge": "a+b/""#: "challenge must be base64url",
            #""challenge": "A""#: "challenge must be base64url",
            #""challenge": "\#(String(repeating: "A", count: 90_000))""#: "challenge must be 0 to 65,536",
            #""rp": 1"#: "rp must be an object",
            #""rp": {"name": {}}"#: "rp.name must be text",
            #""user": {"id": "", "name": "", "displayName": ""}"#: "user.id must be 1 to 64",
            #""user": {"id": "AA"}"#: "user.name is missing",
            #""user": {"id": "AA", "name": "\#(String(repeating: "a", count: 1025))"}"#:
                "user.name must be at most 1,024",
            #""pubKeyCredParams": {}"#: "pubKeyCredParams must be a list",
            #""pubKeyCredParams": [{"type": "public-key", "alg": "x"}]"#:
                "pubKeyCredParams[0].alg must be a number",
            #""timeout": 1e999"#: "timeout must be a number",
            #""excludeCredentials": [\#(descriptors.joined(separator: ","))]"#:
                "excludeCredentials must be a list of at most 1,000",
            #""extensions": {"prf": {"eval": {}}}"#: "extensions.prf.eval.first is missing",
            #""extensions": {"credProps": "yes"}"#: "extensions.credProps must be true or false",
            #""pad": "\#(String(repeating: "a", count: 1 << 20))""#: "larger than 1 MiB",
            "nonsense": "cannot be read",
        ]
        for (member, message) in messagesByMember {
            let error = try error(with: member)
            #expect(error.code == .invalidOptions, "\(member.prefix(80))")
            #expect(error.message.contains(message), "\(member.prefix(80))")
        }
        #expect(try user.passkeys.isEmpty)
    }

    @Test func aPublicSuffixIsASecurityError() throws {
        #expect(try error(with: #""rp": {"name": "", "id": "org"}"#).code == .security)
    }

    @Test(arguments: ["-1e300", "-35"])
    func anAlgorithmThatTheVaultLacksIsNotSupported(number: String) throws {
        let member = #""pubKeyCredParams": [{"type": "public-key", "alg": \#(number)}]"#
        #expect(try error(with: member).code == .notSupported)
    }

    @Test func aSiteThatWantsASecurityKeyGetsNoPasskeyFromTheVault() throws {
        let error = try error(
            with: #""authenticatorSelection": {"authenticatorAttachment": "cross-platform"}"#)
        guard case .useSecurityKey? = error.cause.message.remedies.first as? PasskeyRemedy else {
            Issue.record("The error has the wrong remedy: \(error)")
            return
        }
        #expect(!error.message.contains("--"), "A library names no flag.")
        #expect(try user.passkeys.isEmpty)
    }

    @Test func optionsUnderPublicKeyWithAnAbsurdTimeoutAreAccepted() throws {
        let credential = try user.create(#"{"publicKey": \#(options(with: #""timeout": -1e300"#))}"#)
        #expect(credential["response"]["publicKeyAlgorithm"].integer == -7)
    }
}
