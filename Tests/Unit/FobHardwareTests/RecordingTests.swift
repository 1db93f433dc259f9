import FobOTP
import FobTestSupport
import Testing

@testable import FobHardware

private func bytes(_ hex: Any?) throws -> [UInt8] {
    let text = hex as? String ?? ""
    return text.isEmpty ? [] : try Secret(hex: text).revealBytes()
}

private struct Recording {
    let what: String
    let commands: [[UInt8]]
    let card: ScriptedCard
    let expected: [String: Any]

    static func all() throws -> [Recording] {
        try Corpus.records("oath-transcripts.json").map { record in
            let exchanges = record["exchanges"] as? [[String: Any]] ?? []
            return Recording(
                what: "\(record["what"] ?? "")", commands: try exchanges.map { try bytes($0["send"]) },
                card: ScriptedCard(try exchanges.map { try bytes($0["reply"]) }),
                expected: record["expect"] as? [String: Any] ?? [:])
        }
    }

    /// Has the client do what each recorded command did, and returns all that it learned, by the corpus's names.
    func replay() throws -> [String: [String]] {
        var applet = OATHApplet(card)
        var learned: [String: [String]] = [:]
        var status: OATHStatus?
        func note(_ name: String, _ value: String) { learned[name, default: []].append(value) }
        func note(_ id: [UInt8], _ result: OATHCalculation) {
            let name = String(decoding: id, as: UTF8.self)
            switch result.tag {
            case 0x75: note("hmacHex", RadixCodec.hex.encode(result.bytes))
            case 0x76: note("codes", result.text(isSteam: false) ?? "")
            default: note(result.tag == 0x77 ? "hotp" : "touch", name)
            }
        }
        for command in commands where command[1] != 0xA5 {
            var data = Array(command.dropFirst(5))
            let needsTouch = command[1] == 1 && data.suffix(2) == [0x78, 2]
            let fields = command[2] == 4 ? [] : try TLV.list(needsTouch ? data.dropLast(2) : data)
            let id = fields[tag: OATHTag.name] ?? []
            let challenge = fields[tag: OATHTag.challenge] ?? []
            let key = fields[tag: OATHTag.key] ?? []
            applet.makeChallenge = { challenge }
            func accessKey(_ name: String) throws -> Secret {
                let algorithm = expected["algorithm"] as? String == "SHA256" ? Algorithm.sha256 : .sha1
                return try OATHStatus(
                    version: FirmwareVersion(5, 0), salt: status?.salt ?? [], challenge: nil,
                    passwordAlgorithm: algorithm
                )
                .accessKey(for: Secret("\(expected[name] ?? "")".utf8))
            }
            switch command[1] {
            case 0xA4 where command[2] == 4:
                status = try applet.select()
                note("version", status?.version.description ?? "")
                note("salts", RadixCodec.hex.encode(status?.salt ?? []))
                continue
            case 0xA4:
                for (id, result) in try applet.calculateAll(challenge, truncating: command[3] != 0) {
                    note(id, result)
                }
            case 0xA2: note(id, try applet.calculate(id, challenge, truncating: command[3] != 0))
            case 0xA1:
                for credential in try applet.list() {
                    note(
                        "list",
                        "\(String(decoding: credential.id, as: UTF8.self)) \(credential.algorithm.rawValue)")
                }
            case 0xA3 where card.replies[0] == [0x6A, 0x80]:
                #expect(throws: KeyError.wrongPassword) {
                    try applet.validate(accessKey("wrongPassword"), for: #require(status))
                }
            case 0xA3: try applet.validate(accessKey("password"), for: #require(status))
            case 1:
                let secret = Secret(key.dropFirst(2))
                let algorithm = [Algorithm.sha1, .sha256, .sha512][Int(key[0] & 15) - 1]
                try applet.put(
                    id,
                    key[0] >> 4 == 1
                        ? .hotp(secret: secret, algorithm: algorithm, digits: Int(key[1]))
                        : .totp(secret: secret, algorithm: algorithm, digits: Int(key[1])),
                    needsTouch: needsTouch)
            case 2: try applet.delete(id)
            case 3:
                try applet.setAccessKey(
                    key.isEmpty ? nil : accessKey("password"), algorithm: key.first == 2 ? .sha256 : .sha1)
                // Fob sets the type bits that ykman does.
                if !key.isEmpty { data[2] |= 0x20 }
            case 4: try applet.reset()
            default: try applet.rename(id, to: fields[1].value)
            }
            #expect(
                card.sent.last { $0[1] != 0xA5 } == command.prefix(4) + [UInt8(data.count)] + data,
                "\(what)")
        }
        return learned
    }
}

@Suite(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct RecordingTests {
    @Test func theClientSendsAndReadsWhatWasRecorded() throws {
        let recordings = try Recording.all().filter {
            !$0.commands.isEmpty && $0.expected["formFactor"] == nil
        }
        #expect(recordings.count == 20)
        for recording in recordings {
            guard recording.expected["error"] == nil else {
                #expect(throws: KeyError.malformedReply) { try recording.replay() }
                continue
            }
            let learned = try recording.replay()
            #expect(recording.card.replies.isEmpty)
            for name in ["version", "salts", "codes", "hmacHex", "hotp", "touch", "list"] {
                let wanted: [String]? =
                    switch recording.expected[name] {
                    case let list as [[String: Any]]:
                        list.map { "\($0["id"] ?? "") \($0["algorithm"] ?? "")" }
                    case let list as [String]: list
                    case let table as [String: String]: Array(table.values)
                    case let text as String: [text]
                    default: nil
                    }
                if let wanted {
                    #expect(Set(learned[name] ?? []) == Set(wanted), "\(name) of \(recording.what)")
                }
            }
        }
    }

    @Test func theSimulatedCardAnswersAsRealOnesDid() throws {
        let count = try output(
            of: "/usr/bin/python3", "-B", "\(repository)/Tests/Scenarios/SecurityKeys/replay.py",
            "\(Corpus.path("oath-transcripts.json"))")
        #expect(Int(count) ?? 0 >= 55)
    }

    @Test func deviceInfoMatchesTheRecordedKeys() async throws {
        let recordings = try Recording.all().filter { $0.expected["formFactor"] != nil }
        #expect(recordings.count == 4)
        for recording in recordings {
            if recording.commands[0][1] != 0xA4 { recording.card.replies.insert([0x90, 0], at: 0) }
            let info = try await ManagementSession(recording.card).info()
            let expected = recording.expected
            #expect(
                info.model == expected["model"] as? String ?? "YubiKey 5 NFC"
            )
            #expect(info.version.description == expected["version"] as? String)
            #expect(
                info.serial.map(Int.init) == expected["serial"] as? Int
            )
            #expect(info.isFIPS == expected["fips"] as? Bool ?? false)
            #expect(
                [.usb, .nfc].map(info.oathTransports.contains)
                    == ["oathOverUSB", "oathOverNFC"].map { expected[$0] as? Bool })
        }
    }

    @Test func accessKeysAndSteamCodesMatchTheVectors() throws {
        let vectors = try Recording.all().flatMap { $0.expected["vectors"] as? [[String: String]] ?? [] }
        #expect(vectors.count == 7)
        for vector in vectors {
            if let password = vector["password"] {
                let status = OATHStatus(
                    version: FirmwareVersion(5, 0), salt: try bytes(vector["saltHex"]), challenge: nil,
                    passwordAlgorithm: .sha1)
                #expect(
                    try status.accessKey(for: Secret(password.utf8)).revealHex() == vector["accessKeyHex"])
            } else {
                #expect(
                    try OATHCalculation(tag: 0x75, digits: 6, bytes: bytes(vector["hmacHex"])).text(
                        isSteam: true) == vector["code"])
            }
        }
    }
}
