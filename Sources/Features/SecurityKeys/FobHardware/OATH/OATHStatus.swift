import FobOTP

/// What selecting the OATH applet tells.
public struct OATHStatus: Hashable, Sendable {
    public let version: FirmwareVersion
    /// Tells one key from another, until it is reset.
    public let salt: [UInt8]
    public var hasPassword: Bool { challenge != nil }

    let challenge: [UInt8]?
    /// Yubico's tools always use SHA-1.
    let passwordAlgorithm: Algorithm

    /// What a password becomes for this key. It is the thing to remember, rather than the password.
    public func accessKey(for password: Secret) throws(KeyError) -> Secret {
        try crypto { () throws(OTPError) in
            try OpenSSL.pbkdf2(passwordAlgorithm, password: password, salt: salt, rounds: 1000, count: 16)
        }
    }
}
