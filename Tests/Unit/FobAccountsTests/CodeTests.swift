import FobAccounts
import FobMaintenance
import FobOTP
import FobTestSupport
import FobText
import Testing

struct CodeTests {
    let generator: Generator

    init() throws { generator = try .totp(secret: Secret("12345678901234567890".utf8)) }

    @Test(
        arguments: [(10, 49.9, 49.9), (10, 50.1, 60), (30, 60.5, 60.5), (30, 61.5, 90), (0, 59.9, 59.9)]
            as [(UInt64, Double, Double)])
    func waitsOnlyWhenTooLittleIsLeft(seconds: UInt64, now: Double, expected: Double) throws {
        #expect(try Code.firstTime(withSecondsLeft: seconds, ofPeriod: 30, from: now) == expected)
    }

    @Test func refusesToWaitForMoreThanAPeriod() {
        let failure = thrownFailure { try Code.firstTime(withSecondsLeft: 31, ofPeriod: 30, from: 0) }
        #expect(failure?.code == .usage)
    }

    @Test(arguments: [0, 4, -4, 120, -600])
    func findsHowFarOffAClockIs(steps: Int) throws {
        let code = try generator.code(at: UInt64(1_700_000_000 + 30 * steps))
        let match = try #require(try CodeMatch(of: code, from: generator, at: 1_700_000_000))
        #expect(match.steps == steps)
        #expect(match.isCertain == (abs(steps) <= 100))
    }

    @Test func shortCodesAreSearchedLessFar() throws {
        #expect(try CodeMatch.searchRadius(of: .totp(secret: .random(), digits: 4)) == 25)
        #expect(try CodeMatch.searchRadius(of: .totp(secret: .random(), digits: 8)) == 2880)
    }

    @Test func groupsDigits() {
        #expect(
            ["2F9J5", "123456", "12345678", "1234567890"].map(Code.grouped) == [
                "2F9J5", "123 456", "1234 5678", "123 456 7890",
            ])
    }

    @Test func theDoctorWarnsOfAnUnsynchronizedClock() {
        #expect(
            [true, false, nil].map { Diagnostic.clock(isSynchronized: $0).status } == [
                .ok, .warning, .warning,
            ])
    }
}
