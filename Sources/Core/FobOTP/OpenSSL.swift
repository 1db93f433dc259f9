internal import COpenSSL

/// The few calls into libcrypto.
enum OpenSSL {
    static func hmac(_ algorithm: Algorithm, key: Secret, step: UInt64) throws(OTPError) -> Secret {
        try hash(algorithm) { output in
            key.withUnsafeBytes { key in
                withUnsafeBytes(of: step.bigEndian) { message in
                    let start = message.bindMemory(to: UInt8.self).baseAddress
                    let keyLength = Int32(key.count)
                    return HMAC(algorithm.digest, key.baseAddress, keyLength, start, 8, output, nil) != nil
                }
            }
        }
    }

    static func digest(_ algorithm: Algorithm, of message: Secret) throws(OTPError) -> Secret {
        try hash(algorithm) { output in
            message.withUnsafeBytes {
                EVP_Digest($0.baseAddress, $0.count, output, nil, algorithm.digest, nil) == 1
            }
        }
    }

    static func equalInConstantTime(_ left: UnsafeRawBufferPointer, _ right: UnsafeRawBufferPointer) -> Bool {
        left.count == right.count && CRYPTO_memcmp(left.baseAddress, right.baseAddress, left.count) == 0
    }

    static func wipe(_ bytes: UnsafeMutableRawBufferPointer) {
        OPENSSL_cleanse(bytes.baseAddress, bytes.count)
    }

    private static func hash(
        _ algorithm: Algorithm, compute: (UnsafeMutablePointer<UInt8>?) -> Bool
    ) throws(OTPError) -> Secret {
        try Secret(count: Int(EVP_MD_get_size(algorithm.digest))) { output throws(OTPError) in
            guard compute(output.bindMemory(to: UInt8.self).baseAddress) else {
                throw .algorithmUnavailable(algorithm)
            }
        }
    }
}

extension Algorithm {
    fileprivate var digest: OpaquePointer? {
        switch self {
        case .sha1: EVP_sha1()
        case .sha256: EVP_sha256()
        case .sha512: EVP_sha512()
        case .md5: EVP_md5()
        }
    }
}
