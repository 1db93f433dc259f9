extension OTPAuthURI {
    /// Reads an `otpauth://`, `apple-otpauth://`, `steam://` or `motp://` link as services really write it.
    ///
    /// - Parameters:
    ///   - text: The link, of at most 64 KiB.
    ///   - pin: The PIN of an mOTP or Yandex account whose link has none. Without it such a link
    ///     throws ``OTPError/missingPIN``, so that you can ask the user and try again.
    public init(parsing text: String, pin: Secret? = nil) throws(OTPError) {
        try self.init(parts: URIParts(text), pin: pin)
    }

    package init(parts: URIParts, pin: Secret? = nil) throws(OTPError) {
        let (issuer, name) = Self.split(label: parts.label, issuer: parts.first("issuer") ?? "")
        let encoder = try parts.only("encoder")?.lowercased()
        let kind = try Generator.Kind(name: parts.type)
        var parameters = try Parameters(
            kind: kind == .totp && encoder == "steam" ? .steam : kind, algorithm: parts.only("algorithm"),
            digits: parts.only("digits"), period: parts.only("period"), counter: parts.only("counter"))
        if encoder == nil, parameters.suggestsSteam(issuer: issuer) { parameters.kind = .steam }
        parameters.pin = pin
        if kind.needsPIN, let written = try parts.only("pin") {
            guard let pin = try? Secret(base32: written) else { throw .invalidPIN }
            parameters.pin = pin
        }
        let secret = try kind.secret(from: parts.only("secret") ?? "")
        self.init(issuer: issuer, name: name, generator: try parameters.generator(secret: secret))
    }

    /// Splits `Issuer:name`. A separately given issuer wins, and may itself hold colons.
    package static func split(label: String, issuer: String) -> (issuer: String, name: String) {
        // Scalars, because a combining mark after the colon would make one character of the two.
        let label = label.trimmed.unicodeScalars
        let given = issuer.trimmed
        let formEncoded = given.unicodeScalars.map { $0 == " " ? "+" : $0 }
        for prefix in [Array(given.unicodeScalars), formEncoded]
        where !prefix.isEmpty && label.starts(with: prefix + [":"]) {
            return (given, Substring(label.dropFirst(prefix.count + 1)).trimmed)
        }
        guard let colon = label.firstIndex(of: ":") else { return (given, String(label)) }
        let name = Substring(label[colon...].dropFirst()).trimmed
        return (given.isEmpty ? Substring(label[..<colon]).trimmed : given, name)
    }
}
