internal import CFobOpenSSL

/// Makes an OpenSSL public key from its named parameters.
///
/// OpenSSL's builder holds pointers to the names and values without copying them, so this object owns copies.
final class PublicKeyBuilder {
    private let builder = OSSL_PARAM_BLD_new()
    private var buffers: [UnsafeMutableBufferPointer<CChar>] = []
    private var numbers: [OpaquePointer?] = []

    deinit {
        OSSL_PARAM_BLD_free(builder)
        for buffer in buffers { buffer.deallocate() }
        for number in numbers { BN_free(number) }
    }

    func set(_ name: String, toText text: String) {
        OSSL_PARAM_BLD_push_utf8_string(builder, copy(name.utf8), copy(text.utf8), text.utf8.count)
    }

    func set(_ name: String, toBytes bytes: [UInt8]) {
        OSSL_PARAM_BLD_push_octet_string(builder, copy(name.utf8), copy(bytes), bytes.count)
    }

    func set(_ name: String, toNumber bigEndianBytes: [UInt8]) {
        let number = BN_bin2bn(bigEndianBytes, Int32(clamping: bigEndianBytes.count), nil)
        numbers.append(number)
        OSSL_PARAM_BLD_push_BN(builder, copy(name.utf8), number)
    }

    /// An `EVP_PKEY` that the caller must free, or `nil` if the parameters are not a valid key.
    func makeKey(for algorithm: SigningKey.Algorithm) -> OpaquePointer? {
        let parameters = OSSL_PARAM_BLD_to_param(builder)
        let context = EVP_PKEY_CTX_new_from_name(nil, algorithm.openSSLKeyType, nil)
        defer {
            EVP_PKEY_CTX_free(context)
            OSSL_PARAM_free(parameters)
            withExtendedLifetime(self) {}
        }
        var key: OpaquePointer?
        guard parameters != nil, EVP_PKEY_fromdata_init(context) == 1,
            EVP_PKEY_fromdata(context, &key, FOB_PUBLIC_KEY_SELECTION, parameters) == 1
        else { return nil }
        return key
    }

    /// A null-terminated copy that lasts as long as this object.
    private func copy(_ bytes: some Collection<UInt8>) -> UnsafeMutablePointer<CChar>? {
        let buffer = UnsafeMutableBufferPointer<CChar>.allocate(capacity: bytes.count + 1)
        _ = buffer.initialize(fromContentsOf: bytes.map { CChar(truncatingIfNeeded: $0) } + [0])
        buffers.append(buffer)
        return buffer.baseAddress
    }
}
