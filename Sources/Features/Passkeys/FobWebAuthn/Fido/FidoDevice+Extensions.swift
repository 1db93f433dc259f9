internal import CFobFido
import FobCrypto
import FobOTP

/// CTAP's extensions. A key is sent only those that it lists, because libfido2 fails a U2F request that has any.
extension FidoDevice {
    func setExtensions(of request: RegistrationRequest, isDiscoverable: Bool, in credential: OpaquePointer?)
        throws
    {
        let asked = request.extensions
        var mask: Int32 = 0
        if request.prf != nil || asked.wantsHMACSecret, supports(.hmacSecret) { mask |= FIDO_EXT_HMAC_SECRET }
        if asked.largeBlob != nil, isDiscoverable, supports(.largeBlobKey) { mask |= FIDO_EXT_LARGEBLOB_KEY }
        if asked.wantsMinimumPINLength, supports(.minimumPINLength) { mask |= FIDO_EXT_MINPINLEN }
        try FidoError.check(fido_cred_set_extensions(credential, mask))
        if let protection = asked.protection, supports(.credentialProtection) {
            try FidoError.check(fido_cred_set_prot(credential, Int32(protection.rawValue)))
        }
        if let blob = asked.credentialBlob, !blob.isEmpty, blob.count <= maxCredentialBlobLength {
            try FidoError.check(fido_cred_set_blob(credential, blob.revealBytes(), blob.count))
        }
    }

    func setExtensions(_ asked: AuthenticationExtensions, salts: [UInt8], in assertion: OpaquePointer?) throws
    {
        var mask = salts.isEmpty ? 0 : FIDO_EXT_HMAC_SECRET
        if asked.readsCredentialBlob, supports(.credentialBlob) { mask |= FIDO_EXT_CRED_BLOB }
        if asked.usesLargeBlob, supports(.largeBlobKey) { mask |= FIDO_EXT_LARGEBLOB_KEY }
        try FidoError.check(fido_assert_set_extensions(assertion, mask))
        if !salts.isEmpty { try FidoError.check(fido_assert_set_hmac_salt(assertion, salts, salts.count)) }
    }

    /// Returns `nil` if there is no blob, or it cannot be read. WebAuthn does not fail the sign-in for that.
    func largeBlob(encryptedWith key: Secret) -> Secret? {
        var start: UnsafeMutablePointer<UInt8>?
        var count = 0
        defer { free(start) }
        let status = key.withUnsafeBytes {
            fido_dev_largeblob_get(pointer, $0.baseAddress, $0.count, &start, &count)
        }
        return status == FIDO_OK ? Secret(UnsafeBufferPointer(start: start, count: count)) : nil
    }

    /// Returns whether the key stored the blob. libfido2 cannot write an empty one.
    func writeLargeBlob(_ blob: Secret, encryptedWith key: Secret, verification: UserVerification) -> Bool {
        verification.withPIN { pin in
            key.withUnsafeBytes {
                fido_dev_largeblob_set(pointer, $0.baseAddress, $0.count, blob.revealBytes(), blob.count, pin)
                    == FIDO_OK
            }
        }
    }
}
