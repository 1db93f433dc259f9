import FobOTP
import FobSupport

/// What a link or a QR code holds.
package enum Link {
    private static let schemes = ["otpauth:", "apple-otpauth:", "steam://", "motp:", GoogleTransfer.scheme]

    /// Whether `text` starts with a scheme of one-time codes.
    package static func hasKnownScheme(_ text: String) -> Bool {
        let start = String(decoding: text.utf8.prefix(20), as: UTF8.self).lowercased()
        return schemes.contains(where: start.hasPrefix)
    }

    package static func isGoogleTransfer(_ text: String) -> Bool {
        text.prefix(20).lowercased().hasPrefix(GoogleTransfer.scheme)
    }

    /// Names what `text` is if it is no account, without repeating any of it.
    package static func describeForeign(_ text: String) -> String? {
        let lower = text.prefix(4096).lowercased()
        // Guardian's link has a secret too, but the enrolment is finished by its app, not by a code.
        if lower.contains("enrollment_tx_id=") {
            return "a Guardian push enrolment, which only Auth0's phone app can finish"
        }
        if hasKnownScheme(text) { return nil }
        let kinds: KeyValuePairs<String, String> = [
            "fido:": "a passkey sign-in, to scan with the phone that holds the passkey",
            "phonefactor:": "a push enrolment for Microsoft Authenticator",
            "ms-msa:": "a push enrolment for Microsoft Authenticator",
            "duo:": "a push enrolment for Duo", "oktaverify:": "a push enrolment for Okta Verify",
            "wifi:": "a Wi-Fi network", "http:": "a web link", "https:": "a web link",
        ]
        return kinds.first { lower.hasPrefix($0.key) }?.value ?? "some other text"
    }

    /// The accounts in one link: one, or a Google transfer's several.
    static func candidates(in text: String, with reading: Reading) -> [Candidate] {
        guard isGoogleTransfer(text) else { return [candidate(in: text, with: reading)] }
        do {
            return try GoogleTransfer.read(text, tally: &reading.transfers)
        } catch {
            return [
                Candidate(issuer: "Google transfer", name: "") {
                    throw Skip.damaged("The link is cut short or damaged.")
                }
            ]
        }
    }

    static func candidate(in text: String, with reading: Reading) -> Candidate {
        let parsed = Result { try URIParts(text) }
        let parts = try? parsed.get()
        // In a link that has lost its "?", the label runs on into the secret.
        let label =
            parts.flatMap { $0.first("secret") == nil && $0.label.contains("=") ? nil : $0.label } ?? ""
        let candidate = Candidate(label: label, issuer: parts?.first("issuer") ?? "") {
            if let thing = describeForeign(text) {
                throw Skip(cause: "not-an-account", reason: "It is \(thing).")
            }
            do {
                return try OTPAuthURI(parts: parsed.get()).generator
            } catch OTPError.missingPIN {
                return try OTPAuthURI(parts: parsed.get(), pin: Secret(reading.askPIN(for: label).utf8))
                    .generator
            }
        }
        // Ente's own parameter.
        guard let display = try? JSON(parsing: parts?.first("codedisplay") ?? "") else { return candidate }
        return candidate.with(
            note: display["note"].string, tags: display["tags"].items.map(\.string),
            isFavorite: display["pinned"].isTrue,
            position: display["position"].integer, isTrashed: display["trashed"].isTrue)
    }

    /// A password manager's one field: a link or a bare secret. The item's own names fill in for the link's.
    static func candidate(
        inField field: String, title: String, user: String, with reading: Reading,
        ifBare generator: (Secret) throws -> Generator = { try Generator(secret: $0) }
    ) -> Candidate {
        let field = field.trimmed
        guard hasKnownScheme(field) else {
            return Candidate(issuer: title, name: user) { try generator(Secret(base32: field)) }
        }
        var candidate = candidate(in: field, with: reading)
        let isUnnamed = candidate.issuer.isEmpty || field.lowercased().hasPrefix("steam://")
        if isUnnamed, let title = title.nonBlank { candidate.issuer = title.trimmed }
        if candidate.name.isEmpty { candidate.name = user.trimmed }
        return candidate
    }
}
