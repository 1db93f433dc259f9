internal import CFobOpenSSL
import FobOTP
import FobText

extension SigningKey {
    /// This key and a self-signed certificate for 127.0.0.1 and localhost, both in PEM. The certificate lasts a month.
    package func loopbackIdentity(named name: String) throws -> (key: String, certificate: String) {
        try Self.withOpenSSLKey(pkcs8) { key in
            guard let certificate = X509_new() else { throw Self.openSSLFailure }
            defer { X509_free(certificate) }
            Self.describeLoopbackServer(named: name, in: certificate)
            X509_set_pubkey(certificate, key)
            guard X509_sign(certificate, key, EVP_sha256()) > 0 else { throw Self.openSSLFailure }
            return (
                key: try Self.pem { PEM_write_bio_PrivateKey($0, key, nil, nil, 0, nil, nil) },
                certificate: try Self.pem { PEM_write_bio_X509($0, certificate) }
            )
        }
    }

    private static func describeLoopbackServer(named name: String, in certificate: OpaquePointer) {
        X509_set_version(certificate, Int(X509_VERSION_3))
        ASN1_INTEGER_set(X509_get_serialNumber(certificate), .random(in: 1 ... .max))
        X509_gmtime_adj(X509_getm_notBefore(certificate), -3600)
        X509_gmtime_adj(X509_getm_notAfter(certificate), 30 * 86_400)
        let subject = X509_get_subject_name(certificate)
        X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_UTF8, name, -1, -1, 0)
        X509_set_issuer_name(certificate, subject)
        let hostNames = X509V3_EXT_conf_nid(nil, nil, NID_subject_alt_name, "IP:127.0.0.1,DNS:localhost")
        X509_add_ext(certificate, hostNames, -1)
        X509_EXTENSION_free(hostNames)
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
