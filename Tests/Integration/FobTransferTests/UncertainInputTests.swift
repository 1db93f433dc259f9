import FobAccounts
import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobUnicode
import FobVault
import Testing

/// Fob never guesses: it understands every field that could change a code, or it skips the entry and says why.
struct UncertainInputTests {
    private struct Extra {
        let name: String
        let value: String
        /// The summary of a default TOTP account with this field, or `nil` if Fob cannot make such codes.
        let summary: String?
    }

    private let secret = Samples.secret

    private static let extras: [Extra] = {
        let groups: [(names: String, value: String, summary: String?)] = [
            (
                "digits Digits length code_length otp_digits NumberOfDigits size", "8",
                "TOTP, SHA1, 8 digits, every 30 s"
            ),
            (
                "period interval step timeStep time_interval timer refresh validity", "60",
                "TOTP, SHA1, 6 digits, every 60 s"
            ),
            ("algorithm algo hash otpHashMode HMAC digest", "SHA256", "TOTP, SHA256, 6 digits, every 30 s"),
            ("algorithm hash", "SHA384", nil),
            ("type kind otp_type tokenType", "hotp", "HOTP, SHA1, 6 digits, counter 0"),
            ("encoder type", "steam", "STEAM, SHA1, 5 digits, every 30 s"), ("encoder", "base26", nil),
            ("t0 epoch time_offset", "15", nil), ("alphabet", "0123456789ABCDEF", nil),
            ("encoding", "base64", "other secret"),
        ]
        return groups.flatMap { group in
            group.names.split(separator: " ").map {
                Extra(name: String($0), value: group.value, summary: group.summary)
            }
        }
    }()

    @Test func anExtraFieldInAnySampleGivesTheRightCodeOrIsReported() throws {
        let samples = try Samples()
        var random = SeededRandom(19)
        var understood = 0
        var skipped = 0
        for path in try samples.all() where !path.name.hasPrefix("steam") {
            let text = try path.text()
            for _ in 0..<25 {
                let extra = random.pick(Self.extras)
                guard let changed = adding(extra, to: text, suffix: path.fileExtension),
                    !path.name.contains("encrypted")
                else { continue }
                let contents = try Import(changed)
                let place = "\(path.name) with \(extra.name) = \(extra.value)"
                #expect(contents.entries.count + contents.causes.count == 1, "\(place)")
                guard let generator = contents.entries.first?.generator else {
                    skipped += 1
                    continue
                }
                understood += 1
                let isSameSecret = try generator.secret == Secret(base32: secret)
                #expect((isSameSecret ? generator.summary : "other secret") == extra.summary, "\(place)")
            }
        }
        #expect(understood > 100)
        #expect(skipped > 300)
    }

    /// Puts the field beside the secret: in its link, its JSON object, its row or its KeePass entry.
    private func adding(_ extra: Extra, to text: String, suffix: String) -> String? {
        let lines = TextFile.lines(text)
        if suffix == "csv", lines.count > 2,
            let header = lines.firstIndex(where: { $0.contains(/(?i)totp|otpauth|key/) })
        {
            let separator = text.contains(";") ? ";" : ","
            return lines.enumerated().map {
                $0 < header || $1.isEmpty ? $1 : $1 + separator + ($0 == header ? extra.name : extra.value)
            }
            .joined(separator: "\n")
        }
        if ["json", "2fas"].contains(suffix), let json = try? JSON(parsing: text),
            case let changed = adding(extra, to: json), changed != json
        {
            return changed.text
        }
        if text.hasPrefix("<KeePassFile") {
            return text.replacing(
                "</Entry></Group>",
                with: "<String><Key>\(extra.name)</Key><Value>\(extra.value)</Value></String></Entry></Group>"
            )
        }
        guard suffix == "txt", text.contains(secret) else { return nil }
        return text.contains("secret=")
            ? text.replacing(secret, with: "\(secret)&\(extra.name)=\(extra.value)")
            : text + "\(extra.name): \(extra.value)\n"
    }

    private func adding(_ extra: Extra, to json: JSON) -> JSON {
        if json.isArray { return .array(json.items.map { adding(extra, to: $0) }) }
        guard !json.members.isEmpty else { return json }
        let isAccount = json.members.contains { member in
            guard case .string(let text) = member.value else { return member.key == "secret" }
            return text.uppercased().contains(secret) && member.key != "AuthenticatorSecret"
        }
        guard isAccount else {
            return .object(json.members.map { JSON.Member($0.key, adding(extra, to: $0.value)) })
        }
        // In Enpass and Keeper the object is a field or a list of them, and its type is the field's.
        guard !json.has("value") || extra.name != "type" else { return json }
        return .object(
            json.members.filter { $0.key != extra.name } + [JSON.Member(extra.name, .string(extra.value))])
    }

    @Test(arguments: [
        "yes", "SMS", "none", "on my phone", "Authenticator app", "GoogleAuthenticator", "ENABLED",
        "in the other vault",
        "see notes", "text message only",
    ])
    func aWordIsNotTakenForASecret(word: String) throws {
        for text in [
            "Name,TOTP\nA,\(secret)\nB,\(word)\n",
            #"[{"name": "A", "secret": "\#(secret)"}, {"name": "B", "secret": "\#(word)"}]"#,
            #"{"encrypted": false, "items": [{"login": {"totp": "\#(secret)"}}, {"login": {"totp": "\#(word)"}}]}"#,
        ] {
            let contents = try Import(text)
            #expect(contents.entries.count == 1, "\(text)")
            #expect(contents.causes == ["not-a-secret"], "\(text)")
        }
    }

    @Test(arguments: [
        "Name,Secret,Ticks\nA,KEY,60\n", "Name,Secret,Notes\nA,KEY,uses 8 digits\n", "A,me,KEY,60\n",
        "A: KEY (8 digits)\n",
        "All of these are SHA-256\n\nA: KEY\n", "Name,Secret,Counter\nA,KEY,0\n",
        "Name,Secret,Digits,Length\nA,KEY,6,8\n",
        "Name,Secret\nA,3132333435363738393031323334353637383930\n", "Name,Secret,Type\nA,KEY,push\n",
        #"{"period": 60, "accounts": [{"name": "A", "secret": "KEY"}]}"#,
        #"[{"type": "totp", "name": "A", "secret": "KEY", "note": "otpauth://totp/A?secret=KEY&digits=7"}]"#,
        #"{"encrypted": false, "items": [{"name": "A", "login": {}, "fields": [{"name": "2FA seed", "value": "KEY"}]}]}"#,
        #"{"encrypted": false, "items": [{"name": "A", "notes": "PIN 1234\nTOTP secret: KEY"}]}"#,
        "All tokens: 8 digits\nName,Secret\nA,KEY\n", "Name,Secret\nA,KEY\nNote: these last 60 seconds,\n",
        "Name,Secret,Validity\nA,KEY,1 minute\n",
        "Name,Secret,Format\nA,KEY,Steam\n", "Licence: KEY\n", "License: KEY\n", "Bank (8 Stellen): KEY\n",
        "Backup key: KEY\n", "Mail emergency code: KEY\n", "Mail\nRecovery code:\nKEY\n",
        "Scratch codes\n1. KEY\n", "## Recovery codes\n\nKEY\n", "Backup codes:\n\n12345678\n\nKEY\n",
        "Name,Secret,Notes\nA,,KEY\n", "Name,Secret\nBank KEY\n",
        "bank gezd gnbv gy3t qojq\n", "otpauth://totp/A?secret=KEY&alg=256",
        "<html><p>All 8 digits</p><table><tr><th>Name</th><th>Secret</th></tr><tr><td>A</td><td>KEY</td></tr></table>",
        #"[{"name": "A", "secret": "KEY", "isHotp": true}]"#,
        #"[{"name": "A", "secret": "KEY", "stepMillis": 60000}]"#,
        #"{"settings": {"digits": 8}, "data": {"list": [{"name": "A", "secret": "KEY"}]}}"#,
        #"{"encrypted": false, "items": [{"name": "A", "notes": "2FA key:\nKEY"}]}"#,
        "KEY\n\" TOTP_AUTH\n\" NEW_OPTION 8\n", "HOTP/X/6 me - 3132333435363738393031323334353637383930\n",
    ])
    func anUncertainEntryIsSkippedAndReported(template: String) throws {
        let contents = try Import(template.replacing("KEY", with: secret))
        #expect(contents.entries.isEmpty)
        #expect(contents.parsed.partialFailure?.category == .doneInPart)
        #expect(!"\(contents.sources[0].items)".contains(secret))
    }

    @Test(arguments: [
        (
            "Name\tSecret (hex)\tTime step (s)\nA\t3132333435363738393031323334353637383930\t60\n",
            "A|TOTP, SHA1, 6 digits, every 60 s"
        ),
        ("Dienst;Geheimnis;Ziffern\nA;KEY;8,0\n", "A|TOTP, SHA1, 8 digits, every 30 s"),
        ("Name,Secret,Colour\nA,KEY,8\n", "A|TOTP, SHA1, 6 digits, every 30 s"),
        ("Site,Whatever\nA,KEY\n", "A|TOTP, SHA1, 6 digits, every 30 s"),
        ("Name,Secret,Counter\nA,KEY,17\n", "A|HOTP, SHA1, 6 digits, counter 17"),
        ("Bank\nUser: me\nSecret: KEY\nDigits: 8\n", "Bank (me)|TOTP, SHA1, 8 digits, every 30 s"),
        ("Bank\nKEY\n\nPassword: ZZZZ2222ZZZZ2222\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("Bank\nme@example.org\nhunter2!Xy\nKEY\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("1Password, hunter2!Xy, KEY # mine\n", "1Password|TOTP, SHA1, 6 digits, every 30 s"),
        ("Google gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n", "Google|TOTP, SHA1, 6 digits, every 30 s"),
        ("Bank gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("accounts:\n- name: Bank\n  secret: KEY\n  period: 60\n", "Bank|TOTP, SHA1, 6 digits, every 60 s"),
        (#"{"Mail": "KEY"}"#, "Mail|TOTP, SHA1, 6 digits, every 30 s"),
        (
            "{}\n" + #"{"name": "A", "secret": "KEY", "fields": [{"name": "digits", "value": "8"}]}"#,
            "A|TOTP, SHA1, 8 digits, every 30 s"
        ),
        (
            #"{"encrypted": false, "items": [{"name": "A", "login": {"totp": "KEY"}, "fields": [{"name": "Last 4 digits", "value": "1234"}]}]}"#,
            "A|TOTP, SHA1, 6 digits, every 30 s"
        ),
        ("Bank\nBackup code: 12345678\nKEY\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("# Bank\n\nSecret: KEY\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("# Money\n\nBank\nKEY\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("Backup codes:\n\n12345678\n\nBank: KEY\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        ("- **Bank** = `KEY`\n", "Bank|TOTP, SHA1, 6 digits, every 30 s"),
        (#"{"Bank": {"secret": "KEY", "options": {"digits": 8}}}"#, "Bank|TOTP, SHA1, 8 digits, every 30 s"),
        (
            #"{"a": [{"title": "Bank", "b": ["see otpauth://totp/?secret=KEY"]}]}"#,
            "Bank|TOTP, SHA1, 6 digits, every 30 s"
        ),
        (
            "<!DOCTYPE plist><plist><string>otpauth://totp/A?secret=KEY&amp;digits=7</string></plist>",
            "A|TOTP, SHA1, 7 digits, every 30 s"
        ),
        (
            "<!doctype html><p>Hi<a href='otpauth://totp/A?secret=KEY&amp;period=9'>x</a>",
            "A|TOTP, SHA1, 6 digits, every 9 s"
        ),
        (
            "otpauth://totp/https://a.example:me?secret=KEY",
            "https://a.example (me)|TOTP, SHA1, 6 digits, every 30 s"
        ),
        (
            "Title,OTPAuth\nMy Steam,otpauth://totp/me?secret=KEY&digits=5\n",
            "My Steam (me)|STEAM, SHA1, 5 digits, every 30 s"
        ),
        (
            "HOTP/E/8 me - 3132333435363738393031323334353637383930 4 338314 2030-01-31T10:00:00L\n",
            "me|HOTP, SHA1, 8 digits, counter 5"
        ),
    ])
    func anUnambiguousEntryIsImported(template: String, expected: String) throws {
        let contents = try Import(template.replacing("KEY", with: secret))
        #expect(contents.entries.map { "\($0.label)|\($0.generator.summary)" } == [expected])
        #expect(try contents.entries.first?.generator.secret == Secret(base32: secret))
        #expect(contents.causes.isEmpty)
    }

    @Test func aPagesUnreadablePictureIsReported() throws {
        let link = "<!doctype html><p><a href='otpauth://totp/A?secret=\(secret)'>x</a>"
        let contents = try Import(link + "<img src='data:image/png;base64,AAAA'>")
        #expect(contents.entries.count == 1)
        #expect(try "\(contents.report().notImportedWarnings)".contains("1 picture with no readable QR code"))
        #expect(try Import(link).report().notImportedWarnings.isEmpty)
    }

    @Test func noRandomSecretIsTakenForAWord() throws {
        var random = SeededRandom(5)
        let secrets = (0..<1000).map { _ in Secret(random.bytes(10...10)).revealBase32().lowercased() }
        let rows = secrets.enumerated().map { "Site\($0): \($1)\n" }.joined()
        #expect(try Import(rows).entries.count == secrets.count)
        #expect(try Import("Name,TOTP\n" + rows.replacing(": ", with: ",")).entries.count == secrets.count)
    }

    @Test(arguments: [
        "Name,Secret,Customer number\nA,KEY,1234-5678\n", "Name,Password,Secret\nA,,KEY\nB,hunter2,\n",
        "A: KEY\n# backup 12345678\n",
        #"[{"name": "A", "secret": "KEY", "recoveryCodes": ["in the safe"]}]"#,
    ])
    func otherDataInAFileIsReportedAsNotImported(template: String) throws {
        let contents = try Import(template.replacing("KEY", with: secret))
        #expect(contents.entries.count == 1)
        #expect(try contents.report().notImportedWarnings.count == 1)
    }

    @Test func onlyAFileOfAKnownFormatHasAWrongPassword() throws {
        var random = SeededRandom(3)
        let unknown = #expect(throws: Failure.self) {
            try Import(bytes: [0xFF] + random.bytes(200...200), password: "x")
        }
        #expect(unknown?.code == .unknownImportFormat)
        #expect(failureText { try Import("%PDF-1.7", password: "x") }.contains("is a PDF"))
    }
}
