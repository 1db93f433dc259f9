import FobOTP
import FobTestSupport
import FobVault
import Foundation
import Testing

struct URITests {
    @Test(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set"))
    func readsTheCorpus() throws {
        let records = try Corpus.records("uris.json")
        #expect(records.count >= 60)
        for record in records {
            let text = try #require(record["uri"] as? String)
            let why = Comment(rawValue: "\(record["why"] ?? "")")
            guard let expected = record["expect"] as? [String: Any] else {
                let error = #expect(throws: OTPError.self, why) { try OTPAuthURI(parsing: text) }
                #expect(error?.code == record["error"] as? String, why)
                continue
            }
            let uri = try OTPAuthURI(parsing: text)
            let generator = uri.generator
            let found: [String: String?] = [
                "type": generator.kind.rawValue, "issuer": uri.issuer, "name": uri.name,
                "secret": generator.secret.revealBase32(), "algorithm": generator.algorithm.rawValue,
                "digits": String(generator.digits), "period": generator.period.map(String.init),
                "counter": generator.counter.map(String.init), "pin": generator.pin?.revealText(),
                "code_at_1700000000": try generator.code(at: 1_700_000_000),
            ]
            #expect(found.compactMapValues(\.self) == expected.mapValues { "\($0)" }, why)
            #expect(try OTPAuthURI(parsing: uri.reveal()) == uri, why)
        }
    }

    @Test func roundTripsAnyAccount() throws {
        var random = SeededRandom(2)
        for _ in 0..<3000 {
            let uri = try random.accountDetails().uri
            #expect(try OTPAuthURI(parsing: uri.reveal()) == uri, "\(uri.reveal())")
        }
    }

    @Test func neverTrapsOnMangledLinks() throws {
        var random = SeededRandom(3)
        var accepted = 0
        for _ in 0..<3000 {
            var bytes = Array(try random.accountDetails().uri.reveal().utf8)
            let place = random.number(0...bytes.count - 1)
            bytes.replaceSubrange(
                place..<min(bytes.count, place + random.number(0...9)), with: random.awkwardText().utf8)
            guard let uri = try? OTPAuthURI(parsing: String(decoding: bytes, as: UTF8.self)) else { continue }
            accepted += 1
            #expect(try uri.generator.code(at: 1_700_000_000).count == uri.generator.digits)
        }
        #expect((500...2900).contains(accepted))
    }

    @Test func writesTheUsualForm() throws {
        let generator = try Generator.hotp(secret: Secret(base32: "MZXW6YTBOI"))
        #expect(
            OTPAuthURI(issuer: "A B", name: "me@x", generator: generator).reveal()
                == "otpauth://hotp/A%20B:me%40x?secret=MZXW6YTBOI&issuer=A%20B&algorithm=SHA1&digits=6&counter=0"
        )
    }

    @Test func takesOnlyWhatCouldBeSteamForSteam() throws {
        #expect(try OTPAuthURI(parsing: "otpauth://totp/Steam:me?secret=MZXW6").generator.kind == .steam)
        #expect(
            try OTPAuthURI(parsing: "otpauth://totp/Steam:me?secret=MZXW6&digits=8").generator.kind == .totp)
        #expect(try OTPAuthURI(parsing: "otpauth://hotp/Steam:me?secret=MZXW6").generator.kind == .hotp)
    }

    @Test func asksForAMissingPIN() throws {
        let link = "motp://Corp:me?secret=e3152afee62599c8"
        #expect(throws: OTPError.missingPIN) { try OTPAuthURI(parsing: link) }
        #expect(
            try OTPAuthURI(parsing: link, pin: Secret("1234".utf8)).generator.code(at: 165_892_298)
                == "e7d8b6")
    }

    @Test func readsLatin1Escapes() throws {
        #expect(try OTPAuthURI(parsing: "otpauth://totp/B%FCcher:me?secret=MZXW6").issuer == "Bücher")
    }

    @Test func refusesToGuessOrToReadForEver() {
        #expect(throws: OTPError.conflictingParameter("secret")) {
            try OTPAuthURI(parsing: "otpauth://totp/a?secret=MZXW6&secret=MZXW7")
        }
        #expect(throws: OTPError.uriTooLong) {
            try OTPAuthURI(parsing: "otpauth://totp/" + String(repeating: "a", count: 70_000))
        }
    }
}
