internal import CFobOpenSSL
import FobOTP
import FobText

/// A private key for signatures, such as a passkey's.
package struct SigningKey: Hashable, Sendable {
    /// The raw values are the COSE numbers of the algorithms.
    package enum Algorithm: Int, CaseIterable, Sendable {
        case es256 = -7
        case ed25519 = -8
        case rs256 = -257

        package var name: String {
            switch self {
            case .es256: "ES256"
            case .ed25519: "Ed25519"
            case .rs256: "RS256"
            }
        }
    }

    package let algorithm: Algorithm
    /// The key in PKCS #8 DER.
    package let pkcs8: Secret

    static let openSSLFailure = Failure(
        "OpenSSL could not use the passkey's key.", remedy: CommonRemedy.checkLibSSL)

    private static let pkcs8SizeLimit = 16_384

    /// Restores a key that was checked before it was stored.
    package init(_ algorithm: Algorithm, pkcs8: Secret) {
        self.algorithm = algorithm
        self.pkcs8 = pkcs8
    }

    package init(generating algorithm: Algorithm) throws {
        let context = EVP_PKEY_CTX_new_from_name(nil, algorithm.openSSLKeyType, nil)
        defer { EVP_PKEY_CTX_free(context) }
        guard EVP_PKEY_keygen_init(context) == 1 else { throw Self.openSSLFailure }
        let isConfigured =
            switch algorithm {
            case .es256: EVP_PKEY_CTX_set_group_name(context, "P-256") == 1
            case .rs256: EVP_PKEY_CTX_set_rsa_keygen_bits(context, 2048) == 1
            case .ed25519: true
            }

        var key: OpaquePointer?
        defer { EVP_PKEY_free(key) }
        guard isConfigured, EVP_PKEY_keygen(context, &key) == 1, let info = EVP_PKEY2PKCS8(key) else {
            throw Self.openSSLFailure
        }
        defer { PKCS8_PRIV_KEY_INFO_free(info) }

        let size = max(0, Int(i2d_PKCS8_PRIV_KEY_INFO(info, nil)))
        let pkcs8 = Secret(count: size) { bytes in
            var end = bytes.bindMemory(to: UInt8.self).baseAddress
            i2d_PKCS8_PRIV_KEY_INFO(info, &end)
        }
        try self.init(pkcs8: pkcs8)
    }

    /// Reads a key, and checks that it is of a supported type and size.
    package init(pkcs8: Secret) throws {
        self.pkcs8 = pkcs8
        algorithm = try Self.withOpenSSLKey(pkcs8) { key in
            var curve = [CChar](repeating: 0, count: 64)
            EVP_PKEY_get_group_name(key, &curve, curve.count, nil)
            if curve.starts(with: "prime256v1".utf8CString) { return .es256 }
            if EVP_PKEY_is_a(key, "ED25519") == 1 { return .ed25519 }
            if EVP_PKEY_is_a(key, "RSA") == 1, (2048...8192).contains(EVP_PKEY_get_bits(key)) {
                return .rs256
            }
            throw Failure("Its key is not P-256, Ed25519, or RSA of 2,048 to 8,192 bits.")
        }
    }

    /// Signs a message. An ECDSA signature is in DER, as WebAuthn requires.
    package func sign(_ message: [UInt8]) throws -> [UInt8] {
        try Self.withOpenSSLKey(pkcs8) { key in
            let context = EVP_MD_CTX_new()
            defer { EVP_MD_CTX_free(context) }
            var count = Int(EVP_PKEY_get_size(key))
            var signature = [UInt8](repeating: 0, count: count)
            guard EVP_DigestSignInit(context, nil, algorithm.digest, nil, key) == 1,
                EVP_DigestSign(context, &signature, &count, message, message.count) == 1
            else { throw Self.openSSLFailure }
            return Array(signature.prefix(count))
        }
    }

    /// The numbers of the public key: x and y for ES256, x for Ed25519, and the modulus and exponent for RS256.
    package func publicComponents() throws -> [[UInt8]] {
        try Self.withOpenSSLKey(pkcs8) { key in
            func number(_ name: String, paddedTo size: Int32 = 0) throws -> [UInt8] {
                var value: OpaquePointer?
                defer { BN_free(value) }
                guard EVP_PKEY_get_bn_param(key, name, &value) == 1 else { throw Self.openSSLFailure }
                var bytes = [UInt8](repeating: 0, count: Int(max(size, (BN_num_bits(value) + 7) / 8)))
                BN_bn2binpad(value, &bytes, Int32(bytes.count))
                return bytes
            }
            switch algorithm {
            case .es256: return try [number("qx", paddedTo: 32), number("qy", paddedTo: 32)]
            case .rs256: return try [number("n"), number("e")]
            case .ed25519:
                var count = 32
                var bytes = [UInt8](repeating: 0, count: count)
                guard EVP_PKEY_get_raw_public_key(key, &bytes, &count) == 1 else { throw Self.openSSLFailure }
                return [bytes]
            }
        }
    }

    /// Lends `body` the key as an `EVP_PKEY`.
    static func withOpenSSLKey<Value>(_ pkcs8: Secret, _ body: (OpaquePointer) throws -> Value) throws
        -> Value
    {
        let info = pkcs8.withUnsafeBytes { bytes in
            var start = bytes.bindMemory(to: UInt8.self).baseAddress
            return bytes.count <= pkcs8SizeLimit ? d2i_PKCS8_PRIV_KEY_INFO(nil, &start, bytes.count) : nil
        }
        defer { PKCS8_PRIV_KEY_INFO_free(info) }
        guard let info, let key = EVP_PKCS82PKEY(info) else {
            throw Failure("Its private key is not valid PKCS #8.")
        }
        defer { EVP_PKEY_free(key) }
        return try body(key)
    }
}

extension SigningKey.Algorithm {
    var openSSLKeyType: String {
        switch self {
        case .es256: "EC"
        case .ed25519: "ED25519"
        case .rs256: "RSA"
        }
    }

    /// The hash that is applied before signing. Ed25519 takes none, because it hashes the message itself.
    var digest: OpaquePointer? { self == .ed25519 ? nil : EVP_sha256() }
}
