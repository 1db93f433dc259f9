import FobHardware
import FobOTP
import Foundation
import Testing

struct FoundationSupportTests {
    private static let selectReply: [UInt8] = [0x79, 3, 5, 7, 1, 0x71, 1, 9, 0x90, 0]
    private let credential = OATHCredential(id: Data("a".utf8), isTimeBased: true, algorithm: .sha1)

    @Test(arguments: [(59.999, 1), (60, 2)] as [(Double, UInt8)])
    func aDateIsRoundedDownToItsTimeStep(seconds: Double, step: UInt8) async throws {
        let card = ScriptedCard([Self.selectReply, [0x76, 5, 6, 0, 0, 0, 9, 0x90, 0]])
        let date = Date(timeIntervalSince1970: seconds)
        let code = try await OATHSession(card).code(of: credential, at: date)
        #expect(card.sent.last?.suffix(8) == [0, 0, 0, 0, 0, 0, 0, step])
        #expect(code.text == "000009")
        let start = Date(timeIntervalSince1970: Double(step) * 30)
        #expect(code.validDates == start..<start + 30)
    }

    @Test(arguments: [-0.5, .nan, .infinity, 1e30])
    func aDateWithNoUnixTimeNeverReachesTheKey(seconds: Double) async {
        let card = ScriptedCard([])
        let date = Date(timeIntervalSince1970: seconds)
        await #expect(throws: KeyError.invalidDate) { try await OATHSession(card).readings(at: date) }
        await #expect(throws: KeyError.invalidDate) {
            try await OATHSession(card).code(of: credential, at: date)
        }
        #expect(card.sent.isEmpty)
    }

    @Test func anErrorHasALocalizedDescription() {
        #expect((KeyError.full as any Error).localizedDescription == KeyError.full.description)
    }
}
