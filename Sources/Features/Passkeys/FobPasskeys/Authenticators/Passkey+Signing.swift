import FobCrypto
import FobText
import FobVault

extension AuthenticatorData {
    /// - Parameter aaguid: The authenticator's model, which is given at creation alone.
    package init(for passkey: Passkey, isVerified: Bool, aaguid: [UInt8]? = nil) throws {
        let flags: Flags = [
            .userPresent, isVerified ? .userVerified : [], passkey.isBackupEligible ? .backupEligible : [],
            passkey.isBackedUp ? .backedUp : [],
            aaguid == nil ? [] : .hasCredential,
        ]
        var bytes =
            try sha256(Array(passkey.rpID.utf8)) + [flags.rawValue]
            + UInt32(clamping: passkey.counter).bigEndianBytes
        if let aaguid {
            bytes +=
                aaguid + UInt16(clamping: passkey.credentialID.count).bigEndianBytes + passkey.credentialID
            bytes += try PublicKey(of: passkey.key).cose.encoded
        }
        try self.init(bytes)
    }

}
