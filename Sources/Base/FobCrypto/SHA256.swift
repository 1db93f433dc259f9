import FobOTP

package func sha256(_ bytes: [UInt8]) throws -> [UInt8] {
    try OpenSSL.digest(.sha256, of: Secret(bytes)).revealBytes()
}
