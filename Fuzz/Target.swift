import FobAccounts
import FobBroker
import FobCrypto
import FobExtension
import FobLinux
import FobOTP
import FobPasskeys
import FobSession
import FobText
import FobWebAuthn

@testable import FobAuth0
@testable import FobHardware
@testable import FobTransfer
@testable import FobVault

/// One parser, and some input that it accepts.
struct Target: Sendable {
    let name: String
    let seeds: @Sendable () throws -> [[UInt8]]
    let parse: @Sendable ([UInt8]) throws -> Void

    static let chosen = all.first { $0.name == Environment.current["FOB_FUZZ"] }

    private static let link =
        "otpauth://totp/A:me?secret=JBSWY3DPEHPK3PXP&issuer=A&algorithm=SHA256&digits=8&period=60"

    static let all = [
        // Past the checksum and the seal, which no mutation would survive.
        Target(
            name: "vault-header",
            seeds: {
                [
                    Array(repeating: 0, count: 88) + [0, 0, 0, 1, 0, 0, 0, 10] + "passphrase".utf8 + [
                        0, 0, 0, 48,
                    ] + Array(repeating: 0, count: 52)
                ]
            }
        ) { bytes in
            let start = Header.magic + [0, 1] + UInt32(bytes.count).bigEndianBytes + bytes
            let whole = start + Header.checksum(start)
            let header = try VaultFile(bytes: whole + Header.checksum(whole)).header
            _ = (try? header.cost(), header.dataKey(recoveryCode: RecoveryCode()), header.retires(DataKey()))
        },
        Target(
            name: "vault-records",
            seeds: {
                try Section.allCases.map {
                    $0.plaintext(of: try sampleRecords()).build().secret.revealBytes()
                }
            }
        ) { bytes in
            var records = try Section.decode(Secret(bytes), where: nil)
            for account in records.accounts.all {
                _ = (account.json, try? account.generator.code(at: .max), try? records.spendCode(of: account))
            }
            _ = (
                records.trashItems.map(\.json), records.unlockMethods, records.settings.clipboardTimeout,
                records.sitesByAccount, Section.encode(records)
            )
        },
        Target(
            name: "uris", texts: link, "otpauth://hotp/a?secret=AA&counter=1",
            "otpauth://yaotp/a?secret=AAAAAAAAAAAAAAAAAAAAAAAAAA&pin=GEZDGNA"
        ) {
            _ = try OTPAuthURI(parsing: $0).generator.code(at: 59)
        },
        Target(
            name: "backup-codes",
            seeds: {
                ["Backup codes:\n1. 1234 5678\t3. 3456 7890\n* abcd-ef12 (used)\n"].map { Array($0.utf8) }
            }
        ) { bytes in
            _ = BackupCodesInNote(String(decoding: bytes, as: UTF8.self))
            _ = try? BackupCodeList(eachLineOf: Secret(bytes))
            let list = try BackupCodeList(parsing: Secret(bytes))
            var record = Record()
            record.addBackupCodes(list.codes)
            precondition(record.listedBackupCodes.map(\.text) == list.codes.map(\.text), list.summary)
        },
        Target(
            name: "sites", texts: "https://me:pw@www.example.com:8443/a/b?c#d", "ssh://me@[::1]:22",
            "10.0.0.1"
        ) {
            let site = try Site($0)
            precondition((try? Site(site.description)) == site)
        },
        Target(
            name: "imports",
            seeds: {
                [
                    Array(
                        Export.credentialExchange([], passkeys: try sampleRecords().passkeys, at: 1).output
                            .utf8),
                    Array(link.utf8),
                ]
            }
        ) { bytes in
            var tools = ImportTools()
            tools.scan = { _ in [] }
            var contents = try Import(tools: tools)
            var records = Records()
            try contents.read(ImportFile(name: "file", bytes: bytes))
            _ = try ImportReport(applying: contents.parsed, to: &records, at: 1)
        },
        // The other formats hold a plain file once they are decrypted, which "imports" reaches.
        Target(
            name: "keepass-contents",
            seeds: {
                let entry =
                    "<Entry><String><Key>otp</Key><Value Protected='True'>AAAA</Value></String><String><Key>Title</Key><Value>{REF:U@T:a}</Value></String></Entry>"
                return [
                    [1, 4, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0]
                        + "<KeePassFile><Root><Group>\(entry)</Group></Root></KeePassFile>".utf8
                ]
            }
        ) { bytes in
            let document = try KDBXPayload(version4: bytes).document
            _ = try KeePass.read(
                document, of: ImportFile(name: "file", bytes: []), with: ImportContext(tools: ImportTools()))
        },
        Target(name: "pass-entries", texts: "password\notp_secret: JBSWY3DPEHPK3PXP\notp_period: 60\n\(link)")
        {
            _ = PassEntry.entries(
                in: Array($0.utf8), title: "A", folders: [], with: ImportContext(tools: ImportTools()))
        },
        Target(
            name: "card-replies",
            seeds: {
                [
                    [
                        15, 0x79, 3, 5, 7, 1, 0x71, 8, 1, 2, 3, 4, 5, 6, 7, 8, 6, 0x72, 4, 0x21, 0x41, 0x3A,
                        0x62, 12, 0x71, 3, 0x41, 0x3A, 0x62, 0x76, 5, 6, 0, 0, 0, 1,
                    ]
                ]
            }
        ) { bytes in
            blockingWait {
                _ = try? await OATHSession(Card(bytes)).readings(at: 59)
                _ = try? await ManagementSession(Card(bytes)).info()
            }
        },
        Target(
            name: "cbor",
            seeds: {
                [
                    try AuthenticatorData(
                        for: sampleRecords().passkeys[0], isVerified: true,
                        aaguid: Array(repeating: 0, count: 16)
                    ).bytes
                ]
            }
        ) { bytes in
            _ = (try? CBOR(bytes).encoded, try AuthenticatorData(bytes).credential?.publicKey.isUsable)
        },
        keePassDatabase,
        ctapHID,
        ctapCommands,
        Target(
            name: "webauthn-options",
            texts:
                #"{"rp":{"name":"","id":"a.com"},"user":{"id":"AQ","name":"","displayName":""},"challenge":"AA","timeout":1e3,"pubKeyCredParams":[{"type":"public-key","alg":-7}],"#
                + #""allowCredentials":[{"type":"public-key","id":"AQ"}],"extensions":{"prf":{"eval":{"first":""},"evalByCredential":{"AQ":{"first":""}}}}}"#,
            #"{"origins":["https://a.co.uk:1"]}"#, "https://a.b.co.uk"
        ) { text in
            _ = try? WebOrigin(text).owns("b.co.uk")
            _ = try? WebOrigin("https://a.com").isRelated(byDocument: Array(text.utf8))
            let options = try OptionReader.root(Array(text.utf8))
            _ = try? PublicKeyCredentialCreationOptions(options)
            _ = try? PublicKeyCredentialRequestOptions(options)
        },
        Target(
            name: "callback-urls",
            texts:
                "fob://x-callback-url/fetch-code?client_id=0f8fad5b-d9cb-469f-a165-70867728950e&client_app=A&x-success=http%3A//[::1]:8/b%3Fc%23d&x-error=http://[::1]:8"
        ) { text in
            let request = try FetchCodeRequest(url: text)
            let reply = FetchCodeReply.code("1", secret: "2")
            precondition(
                (try? FetchCodeRequest(url: request.url)) == request
                    && (try? request.reply(from: request.url(for: reply) ?? "")) == reply)
        },
        Target(
            name: "agent-messages",
            seeds: {
                [
                    AgentMessage(.unlockUntilIdle, key: .random(byteCount: 32), seconds: 9).encoded
                        .revealBytes()
                ]
            }
        ) { _ = AgentMessage(decoding: Secret($0)) },
        Target(name: "extension-messages", seeds: { [[11, 0, 0, 0] + #"{"id": "1"}"#.utf8] }) { bytes in
            let input = try FileDescriptor.memoryFile(holding: bytes)
            while NativeMessage.read(from: input) != nil {}
        },
        Target(
            name: "auth0-answers",
            texts:
                #"{"id":"a","type":"totp","auth_session":"s","created_at":"2025-01-15T10:30:00.000Z","barcode_uri":"\#(link)","access_token":"a","token_type":"bearer","expires_in":1}"#,
            "e30.e30.AA"
        ) { text in
            _ = (
                try? IDToken(text).claims(signedBy: [], issuer: "", clientID: "", nonce: nil),
                try? Tenant(domain: text, clientID: "a"), try? Enrolment.normalizedCode(text)
            )
            let json = try JSON(parsing: text)
            _ = (AuthenticationMethod(json), try? Tokens(json, subject: "", user: ""))
            _ = try Enrolment(
                .totp, response: json, location: text, tenant: Tenant(domain: "a", clientID: "a"))
        },
    ]

    private static func sampleRecords() throws -> Records {
        var records = Records()
        _ = try records.add(
            [link, "otpauth://hotp/a?secret=AAAA"].map { try AccountDetails(OTPAuthURI(parsing: $0)) }, at: 1)
        try records.register(
            Passkey(
                credentialID: [1], rpID: "a.com", userHandle: [2], userName: "me", displayName: "",
                key: SigningKey(generating: .es256)), at: 1)
        return records
    }
}

extension Target {
    fileprivate init(name: String, texts: String..., parse: @escaping @Sendable (String) throws -> Void) {
        self.init(
            name: name, seeds: { texts.map { Array($0.utf8) } },
            parse: { try parse(String(decoding: $0, as: UTF8.self)) })
    }
}

/// Gives the input in pieces, each after its length, and says that all went well.
private final class Card: SmartCard, CardConnection, @unchecked Sendable {
    let transport = CardTransport.usb
    private var rest: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    func connect() -> any CardConnection { self }
    func close() {}

    func transmit(_ command: Secret) throws(KeyError) -> [UInt8] {
        guard let count = rest.popFirst().map(Int.init) else { throw .malformedReply }
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count) + (count == 255 ? [0x61, 0] : [0x90, 0])
    }
}
