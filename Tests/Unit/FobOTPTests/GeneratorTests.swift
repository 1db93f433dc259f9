import FobOTP
import FobTestSupport
import Testing

struct GeneratorTests {
    static func rfcSecret(_ count: Int) -> Secret {
        Secret(String(repeating: "1234567890", count: 7).utf8.prefix(count))
    }

    /// https://www.rfc-editor.org/rfc/rfc4226#appendix-D
    @Test func matchesTheTableOfRFC4226() throws {
        let table = [
            "755224", "287082", "359152", "969429", "338314", "254676", "287922", "162583", "399871",
            "520489",
        ]
        for (counter, code) in table.enumerated() {
            #expect(
                try Generator.hotp(secret: Self.rfcSecret(20), counter: UInt64(counter)).code(at: 12345)
                    == code)
        }
        #expect(try Generator.hotp(secret: Self.rfcSecret(20), digits: 10).code(forStep: 2) == "0137359152")
        #expect(try Generator.hotp(secret: Self.rfcSecret(20), digits: 4).code(forStep: 0) == "5224")
    }

    /// https://www.rfc-editor.org/rfc/rfc6238#appendix-B
    @Test(
        arguments: [
            (59, ["94287082", "46119246", "90693936"]),
            (1_111_111_109, ["07081804", "68084774", "25091201"]),
            (1_111_111_111, ["14050471", "67062674", "99943326"]),
            (1_234_567_890, ["89005924", "91819424", "93441116"]),
            (2_000_000_000, ["69279037", "90698825", "38618901"]),
            (20_000_000_000, ["65353130", "77737706", "47863826"]),
        ] as [(UInt64, [String])])
    func matchesTheTableOfRFC6238(time: UInt64, codes: [String]) throws {
        let computed = try [(Algorithm.sha1, 20), (.sha256, 32), (.sha512, 64)].map {
            try Generator.totp(secret: Self.rfcSecret($1), algorithm: $0, digits: 8).code(at: time)
        }
        #expect(computed == codes)
    }

    @Test func makesSteamMOTPAndYandexCodes() throws {
        let steam = try Generator.steam(secret: Secret(base32: "Z3ZBVSU5ZE7PW3276QDB5KZKFAMT7Y4L"))
        #expect(try steam.code(at: 1_616_374_841) == "2F9J5")
        let motp = try Generator.motp(secret: Secret(hex: "E3152AFEE62599C8"), pin: Secret("1234".utf8))
        #expect(try motp.code(at: 165_892_298) == "e7d8b6")
        let yandex = try Generator.yandex(
            secret: Secret(base32: "6SB2IKNM6OBZPAVBVTOHDKS4FAAAAAAADFUTQMBTRY"), pin: Secret("5239".utf8))
        #expect(try yandex.code(at: 1_641_559_648) == "umozdicq")
    }

    @Test func agreesWithOathtoolOnRandomAccounts() throws {
        var random = SeededRandom(1)
        for _ in 0..<100 {
            let secret = Secret(random.bytes(1...200))
            let digits = random.number(6...8)
            let algorithm = random.pick([Algorithm.sha1, .sha256, .sha512])
            let period = UInt64(random.number(1...300))
            let time = UInt64(random.number(0...9_000_000_000))
            #expect(
                try Generator.totp(secret: secret, algorithm: algorithm, digits: digits, period: period).code(
                    at: time)
                    == output(
                        of: "oathtool", "--totp=\(algorithm.rawValue)", "-d\(digits)", "-s\(period)",
                        "-N@\(time)", secret.revealHex()))
            let counter = random.next() >> random.number(1...63)
            #expect(
                try Generator.hotp(secret: secret, digits: digits, counter: counter).code(at: 0)
                    == output(
                        of: "oathtool", "-d\(digits)", "-c\(counter)", "--base32", secret.revealBase32()))
        }
    }

    @Test func stepsChangeExactlyOnThePeriod() throws {
        let generator = try Generator.totp(secret: .random())
        #expect([29, 30, 59].map(generator.step) == [0, 1, 1])
        #expect([29, 30, .max].map(generator.expiry) == [30, 60, .max])
        #expect(try Generator.hotp(secret: .random()).expiry(at: 5) == nil)
    }

    @Test func refusesWhatWouldMakeWrongCodes() {
        #expect(throws: OTPError.missingSecret) { try Generator.totp(secret: Secret([])) }
        #expect(throws: OTPError.invalidDigits) { try Generator.totp(secret: .random(), digits: 3) }
        #expect(throws: OTPError.invalidDigits) { try Generator.hotp(secret: .random(), digits: 11) }
        #expect(throws: OTPError.invalidPeriod) { try Generator.totp(secret: .random(), period: 0) }
        #expect(throws: OTPError.unsupportedAlgorithm) {
            try Generator.totp(secret: .random(), algorithm: .md5)
        }
        #expect(throws: OTPError.missingPIN) { try Generator.motp(secret: .random(), pin: Secret([])) }
        #expect(throws: OTPError.invalidPIN) { try Generator.motp(secret: .random(), pin: Secret("１２".utf8)) }
        #expect(throws: OTPError.self) {
            try Generator.yandex(secret: .random(byteCount: 15), pin: Secret([49]))
        }
        #expect(throws: OTPError.self) { try Generator.totp(secret: .random(byteCount: 1025)) }
    }
}
