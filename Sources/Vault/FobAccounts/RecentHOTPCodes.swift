import FobLinux
import FobVault

/// The codes that the user has asked for, which stay visible until they expire. An HOTP code stays for a
/// minute.
package struct RecentHOTPCodes: Sendable {
    private var codes: [RecordID: (text: String, until: UnixTime)] = [:]

    package init() {}

    package mutating func remember(_ code: Code, of id: RecordID, at now: UnixTime) {
        codes[id] = (code.text, code.expiresAt ?? now + 60)
    }

    package func visibleCode(of id: RecordID, at now: UnixTime) -> String? {
        codes[id].flatMap { now < $0.until ? $0.text : nil }
    }
}
