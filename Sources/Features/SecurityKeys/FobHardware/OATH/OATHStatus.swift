import FobOTP

/// What a key reports when its OATH applet is selected.
public struct OATHStatus: Hashable, Sendable {
    /// The version of the applet.
    public let version: FirmwareVersion
    /// The salt for the key's password. It also identifies the key, until the key is reset.
    public let salt: [UInt8]
    /// Whether the key must be unlocked before it lists or calculates anything.
    public var hasPassword: Bool { challenge != nil }

    let challenge: [UInt8]?
    /// Yubico's tools always use SHA-1.
    let passwordAlgorithm: Algorithm

    /// Makes a status without a key, for tests and previews. `salt` may be `Data` or an array.
    public init(version: FirmwareVersion, salt: some Sequence<UInt8>, hasPassword: Bool) {
        self.init(
            version: version, salt: Array(salt), challenge: hasPassword ? [] : nil, passwordAlgorithm: .sha1)
    }

    init(version: FirmwareVersion, salt: [UInt8], challenge: [UInt8]?, passwordAlgorithm: Algorithm) {
        self.version = version
        self.salt = salt
        self.challenge = challenge
        self.passwordAlgorithm = passwordAlgorithm
    }

    /// Derives this key's access key from its password. To remember a password, store the access key instead.
    public func accessKey(for password: Secret) throws(KeyError) -> Secret {
        try withKeyError { () throws(OTPError) in
            try OpenSSL.pbkdf2(passwordAlgorithm, password: password, salt: salt, rounds: 1000, count: 16)
        }
    }
}
