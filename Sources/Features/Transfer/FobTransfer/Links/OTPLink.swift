import FobOTP
import FobText

/// Reads accounts from links, which are also what QR codes hold.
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

    /// The entries in one link. Only a Google transfer has more than one.
    static func entries(in text: String, with context: ImportContext) -> [ParsedEntry] {
        guard isGoogleTransfer(text) else { return [entry(in: text, with: context)] }
        do {
            return try GoogleTransfer.read(text, progress: &context.transfers)
        } catch {
            return [
                ParsedEntry(
                    skipping: "Google transfer", because: .damaged("The link is cut short or damaged."))
            ]
        }
    }

    /// The secret as the link spells it, or the whole link if that cannot be parsed. A Google transfer gives `nil`.
    static func secretText(in text: String) -> String? {
        isGoogleTransfer(text) ? nil : (try? OTPAuthComponents(text).secret())?.nonBlank ?? text
    }

    static func hasSecret(_ secret: String, in link: String) -> Bool {
        guard let linkSecret = try? Secret(base32: secretText(in: link) ?? "") else { return false }
        return linkSecret == (try? Secret(base32: secret))
    }

    /// - Parameters:
    ///   - title: The title of the item or row that holds the link.
    ///   - siblings: The other fields of that item or row.
    static func entry(
        in text: String, title: String = "", siblings: [NamedValue] = [], with context: ImportContext
    ) -> ParsedEntry {
        let parsed = Result { try OTPAuthComponents(text) }
        let components = try? parsed.get()
        let label = components.map(labelToShow) ?? ""
        var entry = ParsedEntry(label: label, issuer: components?.firstValue("issuer") ?? "") {
            if let other = NonAccountText(text) { throw SkipReason(.notAnAccount, other.explanation) }
            do {
                return try OTPAuthURI(components: parsed.get(), siblings: siblings, title: title).generator
            } catch OTPError.missingPIN {
                let pin = Secret(context.askPIN(for: label).utf8)
                return try OTPAuthURI(components: parsed.get(), pin: pin, siblings: siblings).generator
            }
        }
        entry.rawSecrets = [(try? components?.secret())?.nonBlank ?? text]
        // Ente puts an account's other details into a parameter of its own, as JSON.
        guard let enteText = components?.firstValue("codedisplay"), let ente = try? JSON(parsing: enteText)
        else {
            return entry
        }
        return entry.with(
            note: ente["note"].string, tags: ente["tags"].items.map(\.string),
            isFavorite: ente["pinned"].isTrue,
            sortIndex: ente["position"].integer, isTrashed: ente["trashed"].isTrue)
    }

    /// If a link has lost its question mark, its label includes the secret and must not be shown.
    private static func labelToShow(_ components: OTPAuthComponents) -> String {
        let mayIncludeSecret = components.firstValue("secret") == nil && components.label.contains("=")
        return mayIncludeSecret ? "" : components.label
    }

    /// The names that apps put into a link when they have no real one.
    private static let placeholderNames: Set = [
        "", "none", "null", "undefined", "unknown", "default", "keepassxc", "keepassotp", "totp-secret",
        "totp", "otp", "secret", "issuer", "label", "account", "http", "https",
    ]

    static func isPlaceholder(_ name: String) -> Bool { placeholderNames.contains(name.lowercased()) }

    /// Reads a password manager's field, which holds a link or a bare secret.
    ///
    /// The item's own `title` and `user` replace any placeholders in the link.
    static func entry(
        inField field: String, title: String, user: String, siblings: [NamedValue] = [],
        with context: ImportContext
    ) -> ParsedEntry {
        let field = LinkFinder.removingGopassSpace(field.trimmed)
        guard hasKnownScheme(field) else { return ParsedEntry(typedSecret: field, title: title, user: user) }
        var entry = entry(in: field, title: title.trimmed, siblings: siblings, with: context)
        let lacksIssuer = isPlaceholder(entry.issuer) || field.lowercased().hasPrefix("steam://")
        if lacksIssuer, let title = title.nonBlank, title != entry.name { entry.issuer = title.trimmed }
        let itemHasNames = !title.isEmpty || !user.isEmpty
        if isPlaceholder(entry.name), itemHasNames { entry.name = user.trimmed }
        return entry
    }
}
