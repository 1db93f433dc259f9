import FobOTP
import FobText

/// What an authenticator signs.
package struct AuthenticatorData: Sendable {
    package struct Flags: OptionSet, Sendable {
        package let rawValue: UInt8
        package init(rawValue: UInt8) { self.rawValue = rawValue }

        package static let userPresent = Flags(rawValue: 0x01)
        package static let userVerified = Flags(rawValue: 0x04)
        package static let backupEligible = Flags(rawValue: 0x08)
        package static let backedUp = Flags(rawValue: 0x10)
        package static let hasCredential = Flags(rawValue: 0x40)
        static let hasExtensions = Flags(rawValue: 0x80)
    }

    package let bytes: [UInt8]
    package let flags: Flags
    /// Only at creation.
    package private(set) var credential: (id: [UInt8], publicKey: PublicKey)?
    package private(set) var extensions: CBOR?

    package init(_ bytes: [UInt8]) throws {
        let malformed = Failure("The security key's answer is cut short. Try another key.")
        guard bytes.count >= 37 else { throw malformed }
        (self.bytes, flags) = (bytes, Flags(rawValue: bytes[32]))
        var rest = bytes[37...]
        if flags.contains(.hasCredential) {
            guard bytes.count >= 55, case let end = 55 + Int(bigEndian: bytes[53..<55]), end <= bytes.count
            else { throw malformed }
            rest = bytes[end...]
            credential = (Array(bytes[55..<end]), PublicKey(cose: try CBOR(reading: &rest)))
        }
        if flags.contains(.hasExtensions) { extensions = try CBOR(reading: &rest) }
    }

    package func isForRelyingParty(_ rpID: String) throws -> Bool {
        try bytes.starts(with: sha256(Array(rpID.utf8)))
    }
}

package func sha256(_ bytes: [UInt8]) throws -> [UInt8] {
    try OpenSSL.digest(.sha256, of: Secret(bytes)).revealBytes()
}
