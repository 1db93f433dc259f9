internal import CFobOpenSSL
import FobText

/// A credential's public key, as COSE has it.
package struct PublicKey: Sendable {
    package let cose: CBOR

    package var algorithm: Int? { cose[3]?.asNumber }

    init(cose: CBOR) { self.cose = cose }

    package init(modulus: [UInt8], exponent: [UInt8]) {
        cose = [1: 3, 3: -257, -1: .bytes(Array(modulus.drop { $0 == 0 })), -2: .bytes(exponent)]
    }

    package init(of key: SigningKey) throws {
        let parts = try key.publicComponents().map(CBOR.bytes)
        cose =
            switch key.algorithm {
            case .es256: [1: 2, 3: -7, -1: 1, -2: parts[0], -3: parts[1]]
            case .ed25519: [1: 1, 3: -8, -1: 6, -2: parts[0]]
            case .rs256: [1: 3, 3: -257, -1: parts[0], -2: parts[1]]
            }
    }

    /// The same key as a DER SubjectPublicKeyInfo. `nil` for other algorithms, as WebAuthn allows.
    package var der: [UInt8]? {
        func info(_ identifier: [[UInt8]], _ key: [UInt8]) -> [UInt8] {
            tagged(0x30, tagged(0x30, identifier.flatMap(\.self)) + tagged(3, [0] + key))
        }
        func oid(_ bytes: UInt8...) -> [UInt8] { tagged(6, bytes) }
        func integer(_ bytes: [UInt8]) -> [UInt8] {
            tagged(2, (bytes.first ?? 0x80 >= 0x80 ? [0] : []) + bytes)
        }
        switch (
            algorithm.flatMap(SigningKey.Algorithm.init), cose[-1]?.asBytes, cose[-2]?.asBytes,
            cose[-3]?.asBytes
        ) {
        case (.es256, _, let x?, let y?):
            return info(
                [oid(0x2A, 0x86, 0x48, 0xCE, 0x3D, 2, 1), oid(0x2A, 0x86, 0x48, 0xCE, 0x3D, 3, 1, 7)],
                [4] + x + y)
        case (.ed25519, _, let x?, _) where cose[-1] == 6: return info([oid(0x2B, 0x65, 0x70)], x)
        case (.rs256, let modulus?, let exponent?, _):
            return info(
                [oid(0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 1, 1, 1), [5, 0]],
                tagged(0x30, integer(modulus) + integer(exponent)))
        default: return nil
        }
    }

    /// Whether OpenSSL takes it for a key.
    package var isUsable: Bool { withKey { _ in true } }

    package func isValidSignature(_ signature: [UInt8], for message: [UInt8]) -> Bool {
        withKey { key in
            let context = EVP_MD_CTX_new()
            defer { EVP_MD_CTX_free(context) }
            return EVP_DigestVerifyInit(context, nil, algorithm == -8 ? nil : EVP_sha256(), nil, key) == 1
                && EVP_DigestVerify(context, signature, signature.count, message, message.count) == 1
        }
    }

    private func withKey(_ test: (OpaquePointer) -> Bool) -> Bool {
        let key = der?.withUnsafeBufferPointer { bytes in
            var start = bytes.baseAddress
            return d2i_PUBKEY(nil, &start, bytes.count)
        }
        defer { EVP_PKEY_free(key) }
        return key.map(test) == true
    }

    private func tagged(_ tag: UInt8, _ value: [UInt8]) -> [UInt8] {
        let length = value.count.bigEndianBytes.drop { $0 == 0 }
        return [tag] + (value.count < 128 ? [UInt8(value.count)] : [0x80 | UInt8(length.count)] + length)
            + value
    }
}
