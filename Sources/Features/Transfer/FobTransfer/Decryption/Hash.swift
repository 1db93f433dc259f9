internal import CFobOpenSSL
import FobText

/// The hashes that other apps' files use, from OpenSSL.
enum Hash {
    case sha1, sha224, sha256, sha384, sha512

    var digest: OpaquePointer? {
        switch self {
        case .sha1: EVP_sha1()
        case .sha224: EVP_sha224()
        case .sha256: EVP_sha256()
        case .sha384: EVP_sha384()
        case .sha512: EVP_sha512()
        }
    }

    func of(_ message: [UInt8]) throws -> [UInt8] {
        try output { EVP_Digest(message, message.count, &$0, nil, digest, nil) == 1 }
    }

    func hmac(_ message: [UInt8], key: [UInt8]) throws -> [UInt8] {
        try output { HMAC(digest, key, Int32(key.count), message, message.count, &$0, nil) != nil }
    }

    private func output(_ fill: (inout [UInt8]) -> Bool) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: Int(EVP_MD_get_size(digest)))
        guard fill(&bytes) else {
            throw Failure("This system's OpenSSL refused to hash.", remedy: CommonRemedy.checkOpenSSL)
        }
        return bytes
    }
}
