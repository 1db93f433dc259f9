import FobOTP
import FobText

/// What a link or a QR code holds.
package enum OTPLink {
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
    static func entries(in text: String, with context: ImportContext) -> [ParsedEntry] {
        guard isGoogleTransfer(text) else { return [entry(in: text, with: context)] }
        do {
            return try GoogleTransfer.read(text, tally: &context.transfers)
        } catch {
            return [
                ParsedEntry(issuer: "Google transfer", name: "") {
                    throw SkipReason.damaged("The link is cut short or damaged.")
                }
            ]
        }
    }

    /// The secret as the link spells it. A link that cannot be taken apart stands for its own.
    static func secretText(in text: String) -> String? {
        isGoogleTransfer(text) ? nil : (try? OTPAuthComponents(text).secret())?.nonBlank ?? text
    }

    static func hasSecret(_ secret: String, in link: String) -> Bool {
        guard let own = try? Secret(base32: secretText(in: link) ?? "") else { return false }
        return own == (try? Secret(base32: secret))
    }

    static func entry(
        in text: String, title: String = "", siblings: [NamedValue] = [], with context: ImportContext
    ) -> ParsedEntry {
        let parsed = Result { try OTPAuthComponents(text) }
        let parts = try? parsed.get()
        // In a link that has lost its "?", the label runs on into the secret.
        let label =
            parts.flatMap { $0.firstValue("secret") == nil && $0.label.contains("=") ? nil : $0.label } ?? ""
        var candidate = ParsedEntry(label: label, issuer: parts?.firstValue("issuer") ?? "") {
            if let thing = describeForeign(text) {
                throw SkipReason(cause: "not-an-account", reason: "It is \(thing).")
            }
            do {
                return try OTPAuthURI(components: parsed.get(), siblings: siblings, title: title).generator
            } catch OTPError.missingPIN {
                return try OTPAuthURI(
                    components: parsed.get(), pin: Secret(context.askPIN(for: label).utf8), siblings: siblings
                )
                .generator
            }
        }
        candidate.rawSecrets = [(try? parts?.secret())?.nonBlank ?? text]
        // Ente's own parameter.
        guard let written = parts?.firstValue("codedisplay"), let display = try? JSON(parsing: written) else {
            return candidate
        }
        return candidate.with(
            note: display["note"].string, tags: display["tags"].items.map(\.string),
            isFavorite: display["pinned"].isTrue,
            sortIndex: display["position"].integer, isTrashed: display["trashed"].isTrue)
    }

    /// What apps put into a link when they have no name for it.
    static let placeholders: Set = [
        "", "none", "null", "undefined", "unknown", "default", "keepassxc", "keepassotp", "totp-secret",
        "totp", "otp",
        "secret", "issuer", "label", "account", "http", "https",
    ]

    /// A password manager's one field: a link or a bare secret. The item's own names beat a link's placeholders.
    static func entry(
        inField field: String, title: String, user: String, siblings: [NamedValue] = [],
        with context: ImportContext
    ) -> ParsedEntry {
        let field = LinkFinder.repaired(field.trimmed)
        guard hasKnownScheme(field) else { return ParsedEntry(typedSecret: field, title: title, user: user) }
        var candidate = entry(in: field, title: title.trimmed, siblings: siblings, with: context)
        let isUnnamed =
            placeholders.contains(candidate.issuer.lowercased()) || field.lowercased().hasPrefix("steam://")
        if isUnnamed, let title = title.nonBlank, title != candidate.name { candidate.issuer = title.trimmed }
        if placeholders.contains(candidate.name.lowercased()), !(title + user).isEmpty {
            candidate.name = user.trimmed
        }
        return candidate
    }
}
