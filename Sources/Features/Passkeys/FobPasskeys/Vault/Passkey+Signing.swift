import FobCrypto
import FobOTP
import FobText
import FobVault
import FoundationEssentials

extension AuthenticatorData {
    /// - Parameter aaguid: The ID of the authenticator's model. Only a registration has it, with the new credential.
    package init(for passkey: Passkey, isVerified: Bool, aaguid: [UInt8]? = nil) throws {
        var flags = Flags.userPresent
        if isVerified { flags.insert(.userVerified) }
        if passkey.isBackupEligible { flags.insert(.backupEligible) }
        if passkey.isBackedUp { flags.insert(.backedUp) }
        if aaguid != nil { flags.insert(.hasCredential) }

        var bytes = try sha256(Array(passkey.rpID.utf8))
        bytes.append(flags.rawValue)
        bytes += UInt32(clamping: passkey.counter).bigEndianBytes
        if let aaguid {
            bytes += aaguid
            bytes += UInt16(clamping: passkey.credentialID.count).bigEndianBytes
            bytes += passkey.credentialID
            bytes += try PublicKey(of: passkey.key).cose.encoded
        }
        try self.init(bytes)
    }
}

extension Passkey {
    /// One output for each salt, or none if the passkey has no PRF secret. The user must have been verified.
    func prfOutputs(for salts: [Data]) throws -> [Secret] {
        guard let prfSecret else { return [] }
        return try salts.map { try OpenSSL.hmac(.sha256, key: prfSecret, message: Array($0)) }
    }
}
