import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Testing

struct SiteAndBackupCodeTests {
    private static let link = "otpauth://totp/A:me?secret=\(Samples.secret)"
    private static let url = "https://me:hunter2@a.example/login?token=abc"
    private static let codes = "1111-2222 3333-4444"

    private static let files = [
        "Bitwarden": """
        {"encrypted": false, "items": [{"name": "A", "fields": [{"name": "Recovery codes", "value": "\(codes)"}],
        "login": {"totp": "\(link)", "uris": [{"match": null, "uri": "\(url)"}, {"uri": "b.example"}]}}]}
        """,
        "1Password": """
        {"accounts": [{"vaults": [{"items": [{"overview": {"title": "A", "url": "\(url)",
        "urls": [{"url": "\(url)"}, {"url": "b.example"}]}, "details": {"sections": [{"fields": [
        {"value": {"totp": "\(link)"}}, {"title": "backup codes", "value": {"concealed": "\(codes)"}}]}]}}]}]}]}
        """,
        "Proton Pass": """
        {"vaults": {"1": {"items": [{"data": {"content": {"totpUri": "\(link)", "urls": ["\(url)", "b.example"]},
        "extraFields": [{"fieldName": "2FA Recovery Codes", "data": {"content": "\(codes)"}}]}}]}}}
        """,
        "Enpass": """
        {"items": [{"title": "A", "uuid": "1", "fields": [{"label": "", "type": "totp", "value": "\(link)"},
        {"type": "url", "value": "\(url)"}, {"type": "url", "value": "b.example"},
        {"label": "Backup Codes", "type": "text", "value": "\(codes)"}]}]}
        """,
        "Keeper": """
        {"records": [{"title": "A", "login_url": "\(url)", "custom_fields": {"$oneTimeCode::1": "\(link)",
        "$url::1": "b.example", "$secret:Recovery codes:1": "\(codes)"}}]}
        """,
        "KeePass": "<KeePassFile><Root><Group><Entry>"
            + [("otp", link), ("URL", url), ("KP2A_URL_1", "b.example"), ("recovery_codes", codes)].map {
                "<String><Key>\($0)</Key><Value>\($1)</Value></String>"
            }.joined() + "</Entry></Group></Root></KeePassFile>",
        "Credential Exchange": """
        {"exporterRpId": "x", "accounts": [{"items": [{"title": "A", "scope": {"urls": ["\(url)", "b.example"]},
        "credentials": [{"type": "totp", "secret": "\(Samples.secret)"},
        {"type": "custom-fields", "fields": [{"label": "Recovery codes", "value": "\(codes)"}]}]}]}]}
        """,
        "Bitwarden's CSV": """
        name,fields,login_uri,login_password,login_totp
        A,"Recovery codes: 1111-2222\n3333-4444","b.example,\(url),not.example,https://a.example/other",x,\(link)
        """,
        "A table":
            "service,secret,website,backup codes\nA,\(Samples.secret),\"b.example\n\(url)\",\(codes)\n",
    ]

    @Test(arguments: files.keys.sorted())
    func urlsBecomeSitesAndRecoveryFieldsBecomeBackupCodes(app: String) throws {
        let contents = try Import(#require(Self.files[app]))
        let account = try #require(contents.inVault().first)
        #expect(account.sites.texts == ["https://a.example/login", "b.example"])
        #expect(account.backupCodes.texts == ["1111-2222", "3333-4444"])
        #expect(try contents.report().notImportedWarnings == [])
    }

    @Test func whatIsLeftBehindIsSaid() throws {
        let contents = try Import(
            """
            {"encrypted": false, "items": [{"name": "A", "login": {"totp": "\(Self.link)", "uris": [
            {"uri": "androidapp://com.example"}, {"match": 4, "uri": "a.example"}, {"match": 5, "uri": "b.example"}]},
            "fields": [{"name": "Recovery codes", "value": "1111 2222 3333 4444"}]}]}
            """)
        #expect(try contents.inVault().map(\.sites) == [[]])
        #expect(
            try contents.report().notImportedWarnings.map(\.description) == [
                "Not imported from file: 3 URLs that are not sites and 1 custom field."
            ])
    }

    @Test(arguments: [
        "A\nsetup key: KEY\nrecovery codes:\n1111-2222\n3333-4444\n",
        "A\nKEY\nUser: me\nBackup codes: 1111-2222, 3333-4444\n",
        "A: KEY\n**Emergency Codes**\n1. 1111-2222\n2. 3333-4444\n",
    ])
    func backupCodesBeneathASecretInNotesAreImported(notes: String) throws {
        let contents = try Import(notes.replacing("KEY", with: Samples.secret))
        #expect(try contents.inVault().map(\.backupCodes.texts) == [["1111-2222", "3333-4444"]])
        #expect(try contents.report().notImportedWarnings == [])
    }

    @Test(arguments: [
        "A: KEY\nBackup codes:\n48213377\n90417265\nhunter22\n",
        "A: KEY\nMail backup codes: 1111-2222\n", "A: KEY\nMail\nbackup codes: 1111-2222\n",
        "A: KEY\n\nbackup codes: 1111-2222\n", "backup codes: 1111-2222\nA: KEY\n",
        "A: KEY\nB: MFRGGZDFMZTWQ2LK\nbackup codes: 1111-2222\n",
        "A: KEY\nbackup codes:\n1111-2222\nMail\n3333-4444\n", "A: KEY\nbackup codes:\n1111-2222\nhunter2\n",
        "A: KEY\notpauth://totp/B?secret=MFRGGZDFMZTWQ2LK\nbackup codes: 1111-2222\n",
        "otpauth://totp/A?secret=KEY\nA: KEY\nbackup codes: 1111-2222\n",
    ])
    func doubtfulBackupCodesInNotesAreLeftToTheUser(notes: String) throws {
        let contents = try Import(notes.replacing("KEY", with: Samples.secret))
        #expect(try contents.inVault().flatMap(\.backupCodes).isEmpty)
        #expect(try contents.report().notImportedWarnings.map(\.transferRemedies) == [[.addBackupCodes]])
    }

    @Test func noSiteIsGuessedFromANameOrAnIcon() throws {
        let json =
            #"[{"name": "a.example", "secret": "\#(Samples.secret)", "icon": {"url": "https://icons.example"}}]"#
        #expect(try Import(json).inVault().map(\.sites) == [[]])
    }

    @Test func importingAgainAddsSitesAndRevivesNoCode() throws {
        let known = try AccountDetails(OTPAuthURI(parsing: Self.link))
        var records = try Records([known.with(sites: ["a.example"], backupCodes: .init(texts: "1111-2222!"))])
        let parsed = try Import(#require(Self.files["Bitwarden"])).parsed
        #expect(try ImportReport(applying: parsed, to: &records, at: 2).rows.map(\.addsDetails) == [true])
        #expect(try records.account("A").sites.texts == ["a.example", "b.example"])
        #expect(try records.backupCodeTexts("A") == ["1111-2222!", "3333-4444"])
        #expect(
            try ImportReport(applying: parsed, to: &records, at: 3).rows.map(\.isUnchangedDuplicate) == [true]
        )
    }

    @Test func undoingTakesBackTheSitesAndLosesNoCode() throws {
        let known = try AccountDetails(OTPAuthURI(parsing: Self.link))
        var records = try Records([known.with(sites: ["a.example"])])
        let parsed = try Import(#require(Self.files["Bitwarden"])).parsed
        try ImportReport(applying: parsed, to: &records, at: 2).undo(in: &records, at: 3)
        #expect(try records.account("A").sites.texts == ["a.example"])
        #expect(try records.backupCodeTexts("A") == ["1111-2222", "3333-4444"])
    }

    @Test func fobsOwnFormatsKeepEverythingAndTheOthersSayWhatTheyLose() throws {
        let account = try AccountDetails.totp("A").with(
            sites: ["bastion", "https://a.example/login", "a.example", "ssh://me@b.example"],
            backupCodes: .init(texts: "1111 2222!", "<b>&amp;", "ABCDEFGH234567ABCDEFGH234567ABCD"))
        for text in [Export.json([account]).output, Export.sheet([account], at: 1) { _ in "" }.output] {
            #expect(try Import(text).inVault() == [account])
            #expect(try Import(text).causes == [])
        }
        let exchange = Export.credentialExchange([account], passkeys: [], at: 1)
        #expect(
            try Import(exchange.output).inVault().flatMap(\.sites).map(\.host) == [
                "a.example", "b.example", "bastion",
            ])
        #expect(exchange.lostDetailsWarning == "This format does not include your backup codes.")
        #expect(
            try Export.aegis([account], ids: [.random()], password: nil).lostDetails == [
                .backupCodes, .sites,
            ])
        #expect(Export.links([account]).lostDetails == [.backupCodes, .sites])
    }
}
