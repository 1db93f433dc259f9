internal import CFobOpenSSL
import FobOTP
import FobText

extension SigningKey {
    /// This key and a self-signed certificate for 127.0.0.1 and localhost, both in PEM. The certificate lasts a month.
    package func loopbackIdentity(named name: String) throws -> (key: String, certificate: String) {
        try Self.withOpenSSLKey(pkcs8) { key in
            guard let certificate = X509_new() else { throw Self.openSSLFailure }
            defer { X509_free(certificate) }
            Self.describe(
                [("CN", name)], in: certificate,
                extension: (NID_subject_alt_name, "IP:127.0.0.1,DNS:localhost"))
            X509_gmtime_adj(X509_getm_notBefore(certificate), -3600)
            X509_gmtime_adj(X509_getm_notAfter(certificate), 30 * 86_400)
            X509_set_pubkey(certificate, key)
            guard X509_sign(certificate, key, EVP_sha256()) > 0 else { throw Self.openSSLFailure }
            return (
                key: try Self.pem { PEM_write_bio_PrivateKey($0, key, nil, nil, 0, nil, nil) },
                certificate: try Self.pem { PEM_write_bio_X509($0, certificate) }
            )
        }
    }

    /// A self-signed certificate in DER, with the fields that WebAuthn asks of packed attestation (section 8.2.1).
    ///
    /// Its dates are fixed, so that it does not depend on the clock.
    package func attestationCertificate(named name: String) throws -> [UInt8] {
        try Self.withOpenSSLKey(pkcs8) { key in
            guard let certificate = X509_new() else { throw Self.openSSLFailure }
            defer { X509_free(certificate) }
            let subject = [("C", "ZZ"), ("O", name), ("OU", "Authenticator Attestation"), ("CN", name)]
            Self.describe(subject, in: certificate, extension: (NID_basic_constraints, "critical,CA:FALSE"))
            ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "20000101000000Z")
            ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z")
            X509_set_pubkey(certificate, key)
            guard X509_sign(certificate, key, algorithm.digest) > 0 else { throw Self.openSSLFailure }

            guard let der = encodedDER({ i2d_X509(certificate, &$0) }) else { throw Self.openSSLFailure }
            return der
        }
    }

    /// Fills in a certificate whose subject is also its issuer.
    private static func describe(
        _ fields: [(name: String, value: String)], in certificate: OpaquePointer,
        extension added: (nid: Int32, value: String)
    ) {
        X509_set_version(certificate, Int(X509_VERSION_3))
        ASN1_INTEGER_set(X509_get_serialNumber(certificate), .random(in: 1 ... .max))
        let subject = X509_get_subject_name(certificate)
        for field in fields {
            X509_NAME_add_entry_by_txt(subject, field.name, MBSTRING_UTF8, field.value, -1, -1, 0)
        }
        X509_set_issuer_name(certificate, subject)
        let encoded = X509V3_EXT_conf_nid(nil, nil, added.nid, added.value)
        X509_add_ext(certificate, encoded, -1)
        X509_EXTENSION_free(encoded)
    }

    /// The text that one of OpenSSL's `PEM_write_bio` functions writes.
    private static func pem(_ write: (_ output: OpaquePointer?) -> Int32) throws -> String {
        let output = BIO_new(BIO_s_mem())
        defer { BIO_free(output) }
        guard write(output) == 1 else { throw openSSLFailure }
        var text = [UInt8](repeating: 0, count: BIO_ctrl_pending(output))
        guard BIO_read(output, &text, Int32(text.count)) == text.count else { throw openSSLFailure }
        return String(decoding: text, as: UTF8.self)
    }
}
