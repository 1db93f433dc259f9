internal import CFobOpenSSL
import FobText

/// Converts a P-256 signature between DER, which OpenSSL and WebAuthn use, and the raw form of a JSON Web Signature.
///
/// The raw form is the numbers r and s, of 32 bytes each (RFC 7518, section 3.4).
package enum ES256Signature {
    private static let numberSize = 32

    package static func raw(fromDER der: [UInt8]) throws -> [UInt8] {
        let signature = der.withUnsafeBufferPointer { bytes in
            var start = bytes.baseAddress
            return d2i_ECDSA_SIG(nil, &start, bytes.count)
        }
        defer { ECDSA_SIG_free(signature) }
        let malformed = Failure("The signature is not a P-256 signature.")
        guard let signature else { throw malformed }

        return try [ECDSA_SIG_get0_r(signature), ECDSA_SIG_get0_s(signature)].flatMap { number in
            var bytes = [UInt8](repeating: 0, count: numberSize)
            guard BN_bn2binpad(number, &bytes, Int32(numberSize)) == numberSize else { throw malformed }
            return bytes
        }
    }

    /// Returns `nil` if `raw` has the wrong length.
    package static func der(fromRaw raw: [UInt8]) -> [UInt8]? {
        guard raw.count == 2 * numberSize, let signature = ECDSA_SIG_new() else { return nil }
        defer { ECDSA_SIG_free(signature) }
        let r = BN_bin2bn(Array(raw.prefix(numberSize)), Int32(numberSize), nil)
        let s = BN_bin2bn(Array(raw.suffix(numberSize)), Int32(numberSize), nil)
        // The signature takes ownership of the numbers only if this succeeds.
        guard ECDSA_SIG_set0(signature, r, s) == 1 else {
            BN_free(r)
            BN_free(s)
            return nil
        }

        return encodedDER { i2d_ECDSA_SIG(signature, &$0) }
    }
}
