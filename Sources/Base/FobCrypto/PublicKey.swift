internal import CFobOpenSSL
import FobText

/// A credential's public key, in the COSE format (RFC 9052) that authenticators use.
package struct PublicKey: Sendable {
    package let cose: CBOR

    /// The COSE number of the key's algorithm.
    package var algorithm: Int? { cose[Label.algorithm]?.asNumber }

    init(cose: CBOR) { self.cose = cose }

    /// An RS256 key.
    package init(modulus: [UInt8], exponent: [UInt8]) {
        cose = [
            Label.keyType: KeyType.rsa,
            Label.algorithm: .number(SigningKey.Algorithm.rs256.rawValue),
            Label.modulus: .bytes(Array(modulus.drop { $0 == 0 })),
            Label.exponent: .bytes(exponent),
        ]
    }

    /// An ES256 key, from the coordinates of its point.
    package init(x: [UInt8], y: [UInt8]) {
        cose = [
            Label.keyType: KeyType.ellipticCurve,
            Label.algorithm: .number(SigningKey.Algorithm.es256.rawValue),
            Label.curve: Curve.p256,
            Label.x: .bytes(x),
            Label.y: .bytes(y),
        ]
    }

    /// The public half of a private key.
    package init(of key: SigningKey) throws {
        let components = try key.publicComponents()
        let algorithm = CBOR.number(key.algorithm.rawValue)
        switch key.algorithm {
        case .es256:
            self.init(x: components[0], y: components[1])
        case .ed25519:
            self.init(cose: [
                Label.keyType: KeyType.octetKeyPair, Label.algorithm: algorithm, Label.curve: Curve.ed25519,
                Label.x: .bytes(components[0]),
            ])
        case .rs256:
            self.init(modulus: components[0], exponent: components[1])
        }
    }

    /// The key as a DER SubjectPublicKeyInfo. It is `nil` for other algorithms, as WebAuthn allows, and for an invalid key.
    package var der: [UInt8]? {
        withOpenSSLKey { key in encodedDER { i2d_PUBKEY(key, &$0) } }
    }

    /// Whether OpenSSL accepts this as a key.
    package var isUsable: Bool { withOpenSSLKey { _ in true } ?? false }

    package func isValidSignature(_ signature: [UInt8], for message: [UInt8]) -> Bool {
        let isValid = withOpenSSLKey { key in
            let context = EVP_MD_CTX_new()
            defer { EVP_MD_CTX_free(context) }
            return EVP_DigestVerifyInit(context, nil, knownAlgorithm?.digest, nil, key) == 1
                && EVP_DigestVerify(context, signature, signature.count, message, message.count) == 1
        }
        return isValid ?? false
    }

    private var knownAlgorithm: SigningKey.Algorithm? { algorithm.flatMap(SigningKey.Algorithm.init) }

    /// Lends `body` the key as an `EVP_PKEY`. Returns `nil` if OpenSSL cannot make one.
    func withOpenSSLKey<Value>(_ body: (OpaquePointer) -> Value?) -> Value? {
        guard let key = makeOpenSSLKey() else { return nil }
        defer { EVP_PKEY_free(key) }
        return body(key)
    }

    private func makeOpenSSLKey() -> OpaquePointer? {
        let builder = PublicKeyBuilder()
        switch knownAlgorithm {
        case .es256:
            guard let x = cose[Label.x]?.asBytes, let y = cose[Label.y]?.asBytes else { return nil }
            let uncompressedPoint = [0x04] + x + y
            builder.set("group", toText: "P-256")
            builder.set("pub", toBytes: uncompressedPoint)
            return builder.makeKey(for: .es256)
        case .ed25519:
            guard cose[Label.curve] == Curve.ed25519, let x = cose[Label.x]?.asBytes else { return nil }
            builder.set("pub", toBytes: x)
            return builder.makeKey(for: .ed25519)
        case .rs256:
            guard let modulus = cose[Label.modulus]?.asBytes, let exponent = cose[Label.exponent]?.asBytes
            else { return nil }
            builder.set("n", toNumber: modulus)
            builder.set("e", toNumber: exponent)
            return builder.makeKey(for: .rs256)
        case nil:
            return nil
        }
    }

    /// The keys of a COSE key's map. The meaning of a negative one depends on the key type.
    private enum Label {
        static let keyType: CBOR = 1
        static let algorithm: CBOR = 3
        static let curve: CBOR = -1
        static let x: CBOR = -2
        static let y: CBOR = -3
        static let modulus: CBOR = -1
        static let exponent: CBOR = -2
    }

    private enum KeyType {
        static let octetKeyPair: CBOR = 1
        static let ellipticCurve: CBOR = 2
        static let rsa: CBOR = 3
    }

    private enum Curve {
        static let p256: CBOR = 1
        static let ed25519: CBOR = 6
    }
}
