import FobText

/// What an `otpauth://` link says: a generator, and the account that it belongs to.
///
/// ```swift
/// let uri = try OTPAuthURI(parsing: "otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP")
/// let code = try uri.generator.code(at: 1_700_000_000)
/// ```
public struct OTPAuthURI: Hashable, Sendable {
    /// The service, or empty.
    public let issuer: String
    /// The account at that service, or empty.
    public let name: String
    /// The secret and the parameters of the codes.
    public let generator: Generator

    /// Describes an account. White space around `issuer` and `name` is dropped.
    public init(issuer: String, name: String, generator: Generator) {
        self.issuer = issuer.trimmed
        self.name = name.trimmed
        self.generator = generator
    }

    /// The link as text, secret included. Parsing it gives this value again.
    public func reveal() -> String {
        let needsColon = !issuer.isEmpty || name.utf8.contains(UInt8(ascii: ":"))
        let label = PercentCoding.encode(issuer) + (needsColon ? ":" : "") + PercentCoding.encode(name)
        let start =
            switch generator.kind {
            case .motp: "motp://"
            case .yandex: "otpauth://yaotp/"
            case .totp, .hotp, .steam: "otpauth://\(generator.kind.rawValue)/"
            }
        // Without an encoder, an ordinary account that is called Steam would be read back with Steam's codes.
        let looksLikeSteam = GeneratorParameters(generator).suggestsSteam(issuer: issuer, names: [name])
        let query = FormCoding.encode(inOrder: [
            ("secret", generator.kind.reveal(generator.secret)),
            ("issuer", issuer.isEmpty ? nil : issuer),
            ("algorithm", generator.algorithm.rawValue),
            ("digits", String(generator.digits)),
            ("period", generator.period.map(String.init)),
            ("counter", generator.counter.map(String.init)),
            ("pin", generator.pin?.revealBase32()),
            ("encoder", looksLikeSteam ? "decimal" : nil),
        ])
        return start + label + "?" + query
    }
}
