internal import CFobOpenSSL

/// The DER that one of OpenSSL's `i2d` functions writes, or `nil` if it fails. It is not for private keys.
func encodedDER(_ encode: (_ output: inout UnsafeMutablePointer<UInt8>?) -> Int32) -> [UInt8]? {
    var start: UnsafeMutablePointer<UInt8>?
    defer { CRYPTO_free(start, nil, 0) }
    let count = encode(&start)
    return count > 0 ? Array(UnsafeBufferPointer(start: start, count: Int(count))) : nil
}
