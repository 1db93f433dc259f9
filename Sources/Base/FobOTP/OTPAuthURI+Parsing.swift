import FobText

extension OTPAuthURI {
    /// Reads an `otpauth://`, `apple-otpauth://`, `steam://` or `motp://` link as services really write it.
    ///
    /// - Parameters:
    ///   - text: The link, of at most 64 KiB.
    ///   - pin: The PIN of an mOTP or Yandex account whose link has none. Without it such a link
    ///     throws ``OTPError/missingPIN``, so that you can ask the user and try again.
    public init(parsing text: String, pin: Secret? = nil) throws(OTPError) {
        try self.init(components: OTPAuthComponents(text), pin: pin)
    }

    /// Reads a link that was found in an imported item.
    ///
    /// - Parameters:
    ///   - siblings: The item's other fields, such as the cells of the same row.
    ///   - title: The item's title.
    package init(
        components parts: OTPAuthComponents, pin: Secret? = nil, siblings: [NamedValue] = [],
        title: String = ""
    )
        throws(OTPError)
    {
        let (issuer, name) = Self.split(label: parts.label, issuer: parts.firstValue("issuer") ?? "")
        // The link says what type it is, so a column such as "Type: Bank" is about something else.
        let siblings = siblings.filter { $0.role != .type || $0.namesAKind }
        let generator = try Generator(
            secret: parts.secret(), fields: parts.fields() + siblings,
            issuer: issuer.isEmpty ? title : issuer,
            names: [name, title], pin: pin)
        try parts.checkOtherParameters(against: generator)
        self.init(issuer: issuer, name: name, generator: generator)
    }

    /// Splits `Issuer:name`. A separately given issuer wins, and may itself hold colons.
    package static func split(label: String, issuer: String) -> (issuer: String, name: String) {
        // This works on scalars, because a combining mark after the colon would make one character of the two.
        let label = label.trimmed.unicodeScalars
        let given = issuer.trimmed
        let formEncoded = given.unicodeScalars.map { $0 == " " ? "+" : $0 }
        for prefix in [Array(given.unicodeScalars), formEncoded]
        where !prefix.isEmpty && label.starts(with: prefix + [":"])
            && !label.starts(with: prefix + "://".unicodeScalars)
        {
            return (given, Substring(label.dropFirst(prefix.count + 1)).trimmed)
        }
        guard let colon = separator(in: label) else { return (given, String(label)) }
        let labeled = Substring(label[..<colon]).trimmed
        // Some writers do not escape the issuer, which then ends at its "&".
        let isCutShort = labeled.hasPrefix(given + "&") || labeled.hasPrefix(given + " &")
        return (
            given.isEmpty || isCutShort ? labeled : given, Substring(label[colon...].dropFirst()).trimmed
        )
    }

    /// The first colon, or the last if the issuer is a web address.
    private static func separator(in label: String.UnicodeScalarView) -> String.Index? {
        guard let scheme = ["https://", "http://"].first(where: { label.starts(with: $0.unicodeScalars) })
        else {
            return label.firstIndex(of: ":")
        }
        return label.dropFirst(scheme.count).lastIndex(of: ":")
    }
}
