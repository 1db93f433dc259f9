import FobHardware
import FobOTP
import Foundation
import Testing

/// The examples of docs/keys.md and FobHardware's articles, compiled without package access.
struct HardwareExamples {
    static func listCodes(password: Secret) async throws {
        for await case .arrived(let reader) in CardReader.events() {
            let session = OATHSession(reader)
            let status = try await session.status()
            if status.hasPassword { try await session.unlock(accessKey: status.accessKey(for: password)) }
            for reading in try await session.readings(at: Date()) {
                if case .code(let code) = reading.state { print(reading.credential.name, code.text) }
            }
        }
    }

    static func printCode(of credential: OATHCredential, session: OATHSession) async throws {
        do {
            print(try await session.code(of: credential, at: Date()).text)
        } catch KeyError.touchTimedOut {
            print("Touch the key when it blinks.")
        }
    }

    static func addAccount(session: OATHSession) async throws {
        let account = try OTPAuthURI(parsing: "otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP")
        try await session.add(account, needsTouch: true)
    }

    @Test func aTestCanBuildWhatASessionReturns() {
        let credential = OATHCredential(id: Data("Example:me".utf8), isTimeBased: true, algorithm: .sha1)
        let code = OATHCode(text: "123456", validity: 0..<30)
        let reading = OATHReading(credential: credential, state: .code(code), digits: 6)
        #expect(reading.credential.issuer == "Example")
        #expect(reading.credential.period == 30)

        #expect(OATHStatus(version: FirmwareVersion(5, 7), salt: Data([1]), hasPassword: true).hasPassword)
        #expect(DeviceInfo(model: "YubiKey 5C", version: FirmwareVersion(5, 7)).oathTransports == [.usb])
        #expect(CardReader(name: "Pad", transport: .nfc).transport == .nfc)
    }
}
