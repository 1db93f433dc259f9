import FobAccounts
import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Foundation
import Testing

struct FormatTests {
    let secret = Samples.secret

    @Test func everySampleGivesItsAccountAndTheDetailsThatItsFormatHas() throws {
        let extras = [
            "aegis": "note tag favorite icon", "andotp": "tag", "2fas": "tag", "ente": "note tag favorite",
            "bitwarden": "note tag favorite", "stratum": "tag icon", "proton-authenticator": "note",
            "proton-pass": "note tag favorite",
            "keepass.csv": "note tag", "keepass.xml": "note tag icon", "keepass-": "note tag icon",
            "apple": "note",
            "enpass": "note", "lastpass": "favorite", "raivo": "favorite",
            "1password": "note tag favorite",
        ]
        let samples = try Samples()
        #expect(try samples.all().count == 70)
        for path in try samples.all() where path.parent.name != "nameless" {
            let isSteam = path.name.hasPrefix("steam")
            let key = try Secret(base32: secret)
            var expected = try AccountDetails(
                issuer: isSteam ? "Steam" : "Bücher", name: "me",
                generator: isSteam ? .steam(secret: key) : .totp(secret: key))
            let carried = extras.first { path.name.hasPrefix($0.key) }?.value ?? ""
            if carried.contains("note") { expected.note = "a note" }
            if carried.contains("tag") { expected.tags = ["Work"] }
            if carried.contains("icon") { expected.icon = Secret([0x89] + "PNG\r\n\u{1A}\nicon".utf8) }
            expected.isFavorite = carried.contains("favorite")
            #expect(try Import(path, password: "test").inVault() == [expected], "\(path.name)")

            guard path.name.contains("encrypted") else { continue }
            let wrong = #expect(throws: Failure.self, "\(path.name)") { try Import(path, password: "wrong") }
            #expect(wrong?.code == .importFileLocked, "\(path.name)")
            #expect(remedies { try Import(path) }.contains(.givePassword), "\(path.name)")
        }
    }

    @Test func mutatedSamplesNeverCrashAndErrorsHoldNoSecret() throws {
        let samples = try Samples()
        var random = SeededRandom(9)
        var refused = 0
        var read = 0
        let vault = try TestVault([.totp("A")])
        for path in try samples.all() + [vault.store.path] {
            let original = try path.bytes()
            let isSlow = [
                "proton-authenticator-e", "stratum-e", "steam-e", "2fas-e", "cotp-e", "extension-encrypted.",
                "otpclient-",
            ].contains(
                where: path.name.hasPrefix)
            for _ in 0..<(isSlow ? 8 : 100) {
                var bytes = original
                let place = random.number(0...bytes.count - 1)
                switch random.number(0...4) {
                case 0: bytes.removeLast(bytes.count - place)
                case 1: bytes[place] = UInt8(random.number(0...255))
                case 2: bytes.removeSubrange(place..<min(bytes.count, place + random.number(1...12)))
                case 3:
                    bytes.insert(
                        contentsOf: random.pick([
                            "-", "9999999999999999999", "null", "[]", "\"", ",", "\\u", "\u{FFFF}",
                        ]).utf8, at: place)
                default:
                    bytes.insert(
                        contentsOf: original.dropFirst(random.number(0...original.count)).prefix(20),
                        at: place)
                }
                // A changed count of iterations could be within the limit and still take seconds.
                if path.name == "andotp-encrypted.bin" && place < 4
                    || path.name.hasPrefix("otpclient-e") && place < 80
                {
                    continue
                }
                try path.overwrite(bytes)
                do {
                    _ = try Import(path, password: path == vault.store.path ? TestVault.passphrase : "test")
                        .inVault()
                    read += 1
                } catch {
                    refused += 1
                    #expect(
                        error is Failure,
                        "\(path.name): \(error)")
                    #expect(
                        !"\(error)".uppercased().contains(secret.prefix(12)),
                        "\(path.name): \(error)")
                }
            }
        }
        #expect(refused > 1000)
        #expect(read > 500)
    }

    @Test func aTruncatedFileIsReportedAsCutShort() throws {
        let samples = try Samples()
        for name in [
            "aegis.json", "keepass.xml", "keepass.csv", "keepass-encrypted.kdbx", "1password.1pux",
            "freeotp-2-encrypted.xml",
        ] {
            let bytes = try samples[name].bytes()
            #expect(
                failureText { try Import(bytes: bytes.dropLast(30), password: "test") }.contains("cut short"),
                "\(name)")
        }
    }

    @Test func encodingsAndLineEndingsDoNotChangeTheResult() throws {
        let samples = try Samples()
        for name in ["aegis.json", "keepass.xml", "apple.csv", "links.txt", "authy.xml", "google.txt"] {
            let text = try samples[name].text()
            let expected = try Import(samples[name]).entries
            let saved = try [
                Data(("\u{FEFF}\r\n" + text.replacing("\n", with: "\r\n")).utf8),
                #require(text.data(using: .utf16)),
                #require(text.data(using: .utf16BigEndian)), #require(text.data(using: .windowsCP1252)),
            ]
            for data in saved { #expect(try Import(bytes: Array(data)).entries == expected, "\(name)") }
        }
        let sheet =
            "sep=;\nMy \"passwords;;\n;;\n TITLE ;User Name;OTPAUTH\n;;\n\"a;b\"; me ;\(secret)\nTITLE;User Name;OTPAUTH\n"
        #expect(try Import(sheet).sources[0].items.map(\.label) == ["a;b (me)"])
    }

    @Test(arguments: [1, 13, 5000])
    func zeroBytesAreIgnoredOnlyAfterWholeJSON(count: Int) throws {
        let samples = try Samples()
        let sample = samples["aegis.json"]
        let zeros = [UInt8](repeating: 0, count: count)
        #expect(try Import(bytes: sample.bytes() + zeros).entries == Import(sample).entries)
        #expect(throws: Failure.self) { try Import(bytes: sample.bytes().dropLast(30) + zeros) }
    }

    @Test(arguments: ["", "Title,OTPAuth\n"], [String(repeating: "\0", count: 50), "\0\0its=8\n"])
    func aListWithZeroBytesInPlaceOfTextIsRefused(header: String, end: String) throws {
        let row = (header.isEmpty ? "" : "A,") + "otpauth://totp/A?secret=\(secret)&digits=8\n"
        let whole = header + String(repeating: row, count: 80)
        #expect(try Import(whole + "\0").sources[0].items.count == 80)
        let damaged = whole.dropLast("its=8\n".count) + end
        for bytes in [Array(damaged.utf8), try Array(#require(damaged.data(using: .utf16)))] {
            #expect(failureText { try Import(bytes: bytes) }.contains("zero bytes in place of some text"))
        }
    }

    private func authyDump(_ fields: String) throws -> Import {
        try Import(#"{"decrypted_authenticator_tokens": [{"decrypted_seed": "\#(secret)", \#(fields)}]}"#)
    }

    @Test(arguments: [
        (#""name": "me", "issuer": null, "logo": "proton_mail""#, "Proton Mail (me)"),
        (#""name": "me", "logo": "authenticator_blue", "account_type": "slack""#, "Slack (me)"),
        (#""name": "me", "logo": null, "account_type": "authenticator""#, "me"),
        (#""name": "My GitHub", "logo": "github""#, "My GitHub"),
        (#""name": "Mail: me", "logo": "google""#, "Mail (me)"),
    ])
    func anAuthyTokenWithoutAnIssuerIsNamedAfterItsLogo(fields: String, label: String) throws {
        #expect(try authyDump(fields).entries.map(\.label) == [label])
    }

    @Test func theAdviceForAuthysOwnTokensWorks() throws {
        let token = #""name": "A", "digits": 7"#
        let reason = try #require(authyDump(token).sources[0].items[0].skipReason)
        #expect(reason.message.remedies.contains { $0.advice.contains(#""period": 10"#) })
        #expect(
            try authyDump(token + #", "period": 10"#).entries.map(\.generator.summary) == [
                "TOTP, SHA1, 7 digits, every 10 s"
            ])
    }

    @Test func aListThatMayHideAuthysOwnTokensHasAWarning() throws {
        let bare = try Import(#"[{"name": "A", "secret": "\#(secret)"}]"#)
        let advice = bare.parsed.warnings.flatMap(\.remedies).map(\.advice)
        #expect(advice.contains { $0.contains(#""digits": 7, "period": 10"#) })
        let amended = try Import(#"[{"name": "A", "secret": "\#(secret)", "digits": 7, "period": 10}]"#)
        #expect(amended.entries.map(\.generator.summary) == ["TOTP, SHA1, 7 digits, every 10 s"])
        #expect(amended.parsed.warnings.isEmpty)
    }

    @Test func aBadEntryIsReportedAndStopsNoOther() throws {
        let entries = [
            #"{"name": "good", "secret": "\#(secret)"}"#, #"{"name": "a", "secret": "AB1\#(secret)"}"#,
            #"{"name": "b", "secret": true}"#,
            #"{"name": "c", "secret": "\#(secret)", "algorithm": "SHA384"}"#,
            #"{"name": "d", "secret": "\#(secret)", "digits": [8, 9]}"#,
            #"{"name": "e", "secret": "\#(secret)", "period": 30.5}"#,
            #"{"name": "f", "secret": "e3152afee62599c8", "type": "motp"}"#,
        ]
        let contents = try Import("[\(entries.joined(separator: ","))]")
        #expect(contents.entries.map(\.name) == ["good"])
        #expect(contents.parsed.partialFailure?.category == .doneInPart)
        #expect(
            contents.causes == [
                "invalid-secret", "not-a-secret", "unsupported-algorithm",
                "invalid-digits", "invalid-period", "missing-pin",
            ])
    }

    @Test func aBrokenLinkDoesNotShowItsSecretAsItsName() throws {
        let contents = try Import("otpauth://totp/Site&secret=\(secret)\nsteam://\(secret)1")
        #expect(contents.sources[0].items.map(\.label) == ["(no name)", "Steam"])
        #expect(contents.entries.isEmpty)
    }

    @Test func linksAreFoundWhereverPeoplePutThem() throws {
        let link = "otpauth://totp/a?secret=\(secret)"
        let lines = [
            "QR-Code:\(link)", "- \(link)", "Bank: \(link)", "<\(link)>", "\"\(link)\",", "\(link)\tGitHub",
            "x;\(link);y",
            "<html><td>\(link)</td>", "# Exported 2024-05-01, TOTP\n\(link)",
        ]
        for line in lines {
            #expect(try Import(line).entries.map(\.uri) == [OTPAuthURI(parsing: link)], "\(line)")
        }
        #expect(try Import("\(link) work laptop").causes == ["invalid-secret"])
        #expect(try Import("\(link)&issuer=C steam://AAAA").entries.map(\.issuer) == ["C", "Steam"])
    }

    @Test func bareSecretsBesideLinksAreImportedOrReported() throws {
        let link = "otpauth://totp/a?secret=\(secret)&issuer=A"
        let other = "JBSWY3DPEHPK3PXP"
        let json = #"{"items": [{"login": {"totp": "\#(link)"}}, {"login": {"totp": "\#(other)"}}]}"#
        for text in [
            "// exported\n\(json)", "```json\n\(json)\n```", "A,a,\(link)\rB,b,\(other)\r",
            "A: \(link)\nB: \(other)\n",
            "# exported\n\(json)", "Password: \(json)", "# \(json)", "\(other) \(link)", "\(link)\t\(other)",
            "\(link)\n#1 Bank,b,\(other)", "# exported\n<a><b>\(link)</b><b>\(other)</b></a>",
        ] {
            let contents = try Import(text)
            let expectedCauses = contents.entries.count == 2 ? [] : ["unused-secret"]
            #expect([1, 2].contains(contents.entries.count), "\(text)")
            #expect(contents.causes == expectedCauses, "\(text)")
        }
        #expect(try Import("# Codes\r\n \r\n  \(link)\tWork\r\n\r\n").sources[0].items.count == 1)
    }

    @Test func aMisalignedCSVLosesNothingAndStoresNoPassword() throws {
        let header = "Title,Username,Password,Notes,OTPAuth\n"
        let link = "otpauth://totp/a?secret=\(secret)"
        let strayQuote = header + "A,a,pw,\"5 inch,\(link)\nC,c,pw,\"x\",\(link)\n"
        #expect(failureText { try Import(strayQuote) }.contains("quotation mark"))
        for text in [
            header + "B, Inc,b,hunter2,,\(link)\n", "Export,2024 TOTP,,\n" + header + ",,,,\(link)\n",
        ] {
            #expect(try Import(text).entries == [AccountDetails(OTPAuthURI(parsing: link))])
        }
        #expect(
            try Import("name,totp,digits,period\nA,\(secret),8,60\n").entries.map(\.generator.summary) == [
                "TOTP, SHA1, 8 digits, every 60 s"
            ])
        #expect(
            failureText { try Import(header + String(repeating: "a\n", count: 200_001)) }.contains(
                "too many rows"))
    }

    @Test func jsonThatIsCutAnywhereIsRefused() throws {
        let samples = try Samples()
        let bytes = try samples["bitwarden.json"].bytes()
        for length in 1..<bytes.count {
            #expect(failureText { try Import(bytes: Array(bytes[..<length])) }.contains("JSON"))
        }
    }

    @Test(arguments: ["```json", "// exported today"])
    func textBeforeJSONIsNamedAsTheProblem(firstLine: String) throws {
        func file(secret: String) -> String {
            "\(firstLine)\n[\n{\"name\": \"A\", \"secret\": \"\(secret)\", \"digits\": 8}\n]\n"
        }
        #expect(failureText { try Import(file(secret: "AAAA")) }.contains("JSON with other text around it"))

        let contents = try Import(file(secret: secret))
        #expect(contents.entries.isEmpty)
        #expect(
            contents.parsed.warnings == [
                "file seems to be JSON with other text around it. Remove that text, and import it again."
            ])
    }

    @Test func aListThatSeemsTruncatedGivesAWarning() throws {
        let link = "otpauth://totp/a?secret=\(secret)&digits=8"
        #expect(
            try Import("\(link)\n\(link.dropLast(12))").parsed.warnings.count == 1)
        #expect(try Import("\(link)\n\(link)").parsed.warnings.isEmpty)
    }

    @Test func everyFileOfAFolderOrZIPIsImportedOrReported() throws {
        let samples = try Samples()
        let script =
            #"cd "$0"; mkdir -p mix/sub; cp aegis.json mix; cp links.txt mix/sub; echo hi >mix/README; zip -qr mix.zip mix"#
        try output(of: "sh", "-c", script, "\(samples.scratch.path)")
        for name in ["mix", "mix.zip"] {
            #expect(
                try Import(samples[name]).entries.count == 2)
            #expect(
                try Import(samples[name]).causes == ["unreadable"]
            )
        }
        #expect(
            try Import(bytes: samples["andotp-encrypted-old.aes"].bytes(), password: "test").entries.count
                == 1)
    }

    /// Windows writes names in its code page. These two, in Russian, look the same when they are read as UTF-8.
    @Test(arguments: [
        (#"\x91\xa0\xa9\xe2.txt"#, #"\x81\xa0\xad\xaa.txt"#), ("same.txt", "same.txt"),
        ("seen.txt", ".dot.txt"),
    ])
    func aZIPFileIsReadWholeWhateverItsFilesAreNamed(first: String, second: String) throws {
        let scratch = try ScratchFolder()
        let script = """
            import io, sys, zipfile
            data = io.BytesIO()
            with zipfile.ZipFile(data, "w") as archive:
                archive.writestr("1111.txt", "otpauth://totp/Mail?secret=JBSWY3DPEHPK3PXP\\n")
                archive.writestr("2222.txt", "otpauth://totp/Bank?secret=GEZDGNBVGY3TQOJQ\\n")
                archive.writestr("__MACOSX/._notes", "metadata")
                archive.writestr(".DS_Store", "metadata")
            renamed = data.getvalue().replace(b"1111.txt", b"\(first)").replace(b"2222.txt", b"\(second)")
            with open(sys.argv[1], "wb") as file:
                file.write(renamed)
            """
        try output(of: "/usr/bin/python3", "-c", script, "\(scratch.path)/codes.zip")
        let contents = try Import(scratch.path / "codes.zip")
        #expect(contents.entries.map(\.label) == ["Mail", "Bank"])
        #expect(contents.causes.isEmpty)
    }

    @Test func anUnreadableFileDoesNotMakeTheNextInputAFileToDelete() throws {
        let scratch = try ScratchFolder()
        try (scratch.path / "README").replace(with: Array("hi".utf8))
        let contents = try Import {
            try $0.read(scratch.path)
            try $0.read(scanned: ["otpauth://totp/Mail?secret=\(Samples.secret)"], from: "The screen")
        }
        #expect(contents.entries.map(\.label) == ["Mail"])
        #expect(try contents.report().plainFileWarnings.isEmpty)
    }

    @Test func linksOnOneLineAreSeparate() throws {
        #expect(
            try Import(
                "otpauth://totp/a?secret=AAAA&issuer=x otpauth://totp/b?secret=BBBB,otpauth://totp/c?secret=CCCC"
            ).entries.map(\.label) == ["x (a)", "b", "c"])
    }

    @Test func anMOTPSecretThatFobWouldSpellDifferentlyIsRefused() throws {
        func stratum(_ text: String) throws -> Import {
            try Import(#"{"Authenticators": [{"Type": 3, "Secret": "\#(text)", "Pin": "1234"}]}"#)
        }
        #expect(try stratum("e3152afee62599c8").entries.first?.generator.code(at: 165_892_298) == "e7d8b6")
        #expect(try stratum("E3152AFEE62599C8").causes == ["invalid-secret"])
    }

    @Test func theAppsOwnOrderIsKeptAndANewerVersionIsTried() throws {
        let services = [("b", 1), ("a", 0)].map {
            #"{"name": "\#($0)", "secret": "\#($0)AAA", "order": {"position": \#($1)}}"#
        }
        let contents = try Import(#"{"schemaVersion": 9, "services": [\#(services.joined(separator: ","))]}"#)
        #expect(try contents.inVault().map(\.issuer) == ["a", "b"])
        #expect(contents.parsed.warnings.count == 1)
    }

    @Test func anAccountWithATooLongNoteIsImportedWithoutIt() throws {
        let contents = try Import(
            #"[{"type": "totp", "name": "a", "secret": "AAAA", "note": "\#(String(repeating: "x", count: 70_000))"}]"#
        )
        #expect(contents.entries.map(\.note) == [""])
        #expect(contents.parsed.warnings == ["The note of a is too long to import."])
    }

    @Test func refusesFilesOverTheLimits() throws {
        let samples = try Samples()
        try output(
            of: "sh", "-c", #"cd "$0"; truncate -s 257M export.data; zip -1q bomb.zip export.data"#,
            "\(samples.scratch.path)")
        let cases: [(String, () throws -> Import)] = [
            ("larger than 256 MiB", { try Import(samples["export.data"]) }),
            ("too large when unpacked", { try Import(samples["bomb.zip"]) }),
            ("nested deeper than the limit", { try Import(String(repeating: "[", count: 100_000)) }),
            ("nested deeper than the limit", { try Import(String(repeating: "<a>", count: 100_000)) }),
            (
                "entities",
                {
                    try Import(
                        #"<!DOCTYPE a [<!ENTITY e SYSTEM "file:///nonexistent">]><KeePassFile>&e;</KeePassFile>"#
                    )
                }
            ),
            ("too many entries", { try Import(String(repeating: "steam://AAAA\n", count: 20_001)) }),
            (
                "the limit is 1,048,576",
                { try Import(samples["ente-encrypted.txt"].text().replacing(": 8192", with: ": 2147483648")) }
            ),
            (
                "scrypt cost",
                { try Import(samples["aegis-encrypted.json"].text().replacing(": 16", with: ": 2097152")) }
            ),
            (
                "PBKDF2 iterations",
                {
                    try Import(
                        samples["bitwarden-encrypted.json"].text().replacing(": 10", with: ": 99999999"))
                }
            ),
            ("is empty", { try Import(" \n") }), ("none of the formats", { try Import("Dear diary") }),
        ]
        for (expected, read) in cases {
            let text = failureText(of: read)
            #expect(text.contains(expected))
        }
    }

    @Test(arguments: ["password", "password and key file", "key file", "any file as key"])
    func opensADatabaseThatKeePassXCMade(key: String) throws {
        let samples = try Samples()
        let database = samples["made.kdbx"]
        let keyFile = key == "any file as key" ? samples["links.txt"] : samples["made.key"]
        let hasPassword = key.hasPrefix("password")
        let hasKeyFile = key != "password"
        let arguments =
            (hasPassword ? ["--set-password"] : []) + (hasKeyFile ? ["--set-key-file", "\(keyFile)"] : [])
        let made = try run(
            ["keepassxc-cli", "import", "--decryption-time", "100"] + arguments + [
                "\(samples["keepass.xml"])", "\(database)",
            ],
            input: "päss\npäss\n")
        try #require(made.status == 0, "\(made.errors)")
        let entries = try Import(
            database, password: hasPassword ? "päss" : nil, keyFile: hasKeyFile ? keyFile : nil
        ).entries
        #expect(try entries.map(\.uri) == Import(samples["links.txt"]).entries.map(\.uri))
        if hasKeyFile {
            #expect(remedies { try Import(database, password: "päss") } == [.giveKeyFile])
        }
    }
}
