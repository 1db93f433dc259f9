internal import CFobOpenSSL
import FobOTP
import FobText

extension SigningKey {
    /// This key and a self-signed certificate for 127.0.0.1 and localhost, in PEM. It lasts a month.
    package func loopbackIdentity(named name: String) throws -> (key: String, certificate: String) {
        let der = try Self.with(pkcs8) { key in
            let certificate = X509_new()
            defer { X509_free(certificate) }
            X509_set_version(certificate, 2)
            ASN1_INTEGER_set(X509_get_serialNumber(certificate), .random(in: 1 ... .max))
            X509_gmtime_adj(X509_getm_notBefore(certificate), -3600)
            X509_gmtime_adj(X509_getm_notAfter(certificate), 30 * 86_400)
            X509_NAME_add_entry_by_txt(
                X509_get_subject_name(certificate), "CN", MBSTRING_UTF8, name, -1, -1, 0)
            X509_set_issuer_name(certificate, X509_get_subject_name(certificate))
            X509_set_pubkey(certificate, key)
            let names = X509V3_EXT_conf_nid(nil, nil, NID_subject_alt_name, "IP:127.0.0.1,DNS:localhost")
            X509_add_ext(certificate, names, -1)
            X509_EXTENSION_free(names)
            var start: UnsafeMutablePointer<UInt8>?
            defer { CRYPTO_free(start, nil, 0) }
            guard X509_sign(certificate, key, EVP_sha256()) > 0,
                case let count = i2d_X509(certificate, &start), count > 0
            else { throw Self.failed }
            return Array(UnsafeBufferPointer(start: start, count: Int(count)))
        }
        func pem(_ label: String, _ bytes: [UInt8]) -> String {
            let lines = stride(from: 0, to: bytes.count, by: 48).map {
                Base64.encode(Array(bytes[$0...].prefix(48))) + "\n"
            }
            return "-----BEGIN \(label)-----\n\(lines.joined())-----END \(label)-----\n"
        }
        return (pem("PRIVATE KEY", pkcs8.revealBytes()), pem("CERTIFICATE", der))
    }
}
