import FobHardware
import FobOTP
import FobTestSupport
import Testing

struct OATHSessionTests {
    private static func selectReply(_ version: [UInt8] = [5, 7, 1], salt: UInt8 = 1) -> [UInt8] {
        [0x79, 3] + version + [0x71, 1, salt, 0x90, 0]
    }

    private static func account(_ issuer: String, _ name: String, _ more: String = "") throws -> OTPAuthURI {
        OTPAuthURI(
            issuer: issuer, name: name,
            generator: try OTPAuthURI(parsing: "otpauth://totp/x?secret=JBSWY3DPEHPK3PXP\(more)").generator)
    }

    @Test func aNameThatWouldReadBackAsAnotherIsRefused() throws {
        for (issuer, name) in [("", "60/x"), ("a:b", "c"), ("", "a:b"), ("Steam", "not Steam's"), ("", "")] {
            #expect(throws: KeyError.ambiguousName) { try OATHCredential(Self.account(issuer, name)) }
        }
        #expect(throws: KeyError.nameTooLong(bytes: 65)) {
            try OATHCredential(Self.account("é", String(repeating: "x", count: 59), "&period=60"))
        }
        #expect(throws: KeyError.unsupported("codes of 9 digits")) {
            try OATHCredential(Self.account("a", "b", "&digits=9"))
        }
        #expect(try OATHCredential(Self.account("A", "b:c", "&period=60")).id == Array("60/A:b:c".utf8))
    }

    @Test func anotherKeyInTheReaderIsNotWrittenTo() async throws {
        let card = ScriptedCard([Self.selectReply(), Self.selectReply(salt: 2)])
        let session = OATHSession(card)
        _ = try await session.status()
        await #expect(throws: KeyError.differentKey) { try await session.reset() }
        #expect(card.sent.count == 2)
    }

    @Test func oldFirmwareIsNotAskedForWhatItWouldGetWrong() async throws {
        let listed: [UInt8] = [0x72, 4, 0x21] + "abc".utf8 + [0x90, 0]
        for (version, account, feature) in try [
            ([4, 3, 3], Self.account("", "ab"), "a name that is the start of another"),
            ([4, 4, 5], Self.account("", "x", "&algorithm=SHA512"), "SHA-512"),
        ] as [([UInt8], OTPAuthURI, String)] {
            await #expect(throws: KeyError.unsupported(feature)) {
                try await OATHSession(ScriptedCard([Self.selectReply(version), listed])).add(account)
            }
        }
        let card = ScriptedCard([Self.selectReply([4, 2, 4]), [0x6D, 0], listed])
        #expect(
            try await OATHSession(card).credentials().map(\.name) == ["abc"])
        #expect(card.sent[1] == [0, 0, 0, 0])
    }

    @Test func aReplyThatNeverEndsIsAnError() async {
        let card = ScriptedCard(Array(repeating: [0x61, 0xFF], count: 1000))
        await #expect(throws: KeyError.malformedReply) { try await OATHSession(card).status() }
    }

    @Test func damagedRepliesGiveErrorsOrWellFormedCodes() async throws {
        var random = SeededRandom(7)
        let ids: [[UInt8]] = ["a:b", "0/x", "Steam:s", "99999999999999999999/y"].map { Array($0.utf8) }
        let good: [[UInt8]] = [
            Self.selectReply(), ids.flatMap { [0x72, UInt8($0.count + 1), 0x21] + $0 } + [0x90, 0],
            ids.flatMap { [0x71, UInt8($0.count)] + $0 + [0x76, 5, 6, 0, 0, 0, 9] } + [0x90, 0],
            [0x75, 21, 6] + Array(1...20) + [0x90, 0],
        ]
        #expect(
            try await OATHSession(ScriptedCard(good)).readings(at: 59).map { $0.state == .damaged } == [
                false, true, false, true,
            ])
        for _ in 0..<1500 {
            var replies = good
            let replyIndex = Int.random(in: replies.indices, using: &random)
            let position = Int.random(in: replies[replyIndex].indices, using: &random)
            if Bool.random(using: &random) {
                replies[replyIndex].remove(at: position)
            } else {
                replies[replyIndex][position] = .random(in: 0...255, using: &random)
            }
            _ = try? await ManagementSession(ScriptedCard(replies)).info()
            for reading in (try? await OATHSession(ScriptedCard(replies)).readings(at: .max)) ?? [] {
                if case .code(let code) = reading.state { #expect(code.text.count == reading.digits) }
            }
        }
    }
}
