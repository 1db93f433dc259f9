import FobOTP
import FobText

/// One entry of a KeePass database. Each plugin and each version has its own fields for one-time codes.
struct KeePassEntry {
    /// The UUID in uppercase hexadecimal, as references spell it.
    let id: String
    var fields: [(name: String, value: String)]
    private let item: PasswordManagerItem

    /// The prefixes of the fields that KeePass and its plugins add, as opposed to the user's custom fields.
    private static let reservedPrefixes = [
        "TimeOtp-", "HmacOtp-", "KPEX_PASSKEY_", "TOTP Seed", "TOTP Settings", "Entry UUID",
        extraURLPrefix,
    ]

    /// KeePassXC and Keepass2Android store an entry's further URLs in such fields.
    private static let extraURLPrefix = "KP2A_URL"

    subscript(name: String) -> String? { fields.first { $0.name == name }?.value }

    static func all(in document: XMLElement) -> [KeePassEntry] {
        let recycleBinID = document["Meta"]?["RecycleBinUUID"]?.text
        let icons = Dictionary(
            (document["Meta"]?["CustomIcons"]?.children ?? []).map {
                ($0["UUID"]?.text, Base64.decode($0["Data"]?.text ?? ""))
            }
        ) { first, _ in first }

        func walk(_ group: XMLElement, path: [String], isTrashed: Bool) -> [KeePassEntry] {
            let isTrashed = isTrashed || (recycleBinID != nil && group["UUID"]?.text == recycleBinID)
            let entries = group.all("Entry").map { entry in
                let tags = (entry["Tags"]?.text ?? "").split { $0 == "," || $0 == ";" }.map(String.init)
                return KeePassEntry(
                    id: RadixCodec.hex.encode(Base64.decode(entry["UUID"]?.text ?? "") ?? []).uppercased(),
                    fields: entry.all("String").compactMap { field in
                        field["Value"]?.text.nonBlank.map { (field["Key"]?.text ?? "", $0) }
                    },
                    item: PasswordManagerItem(
                        tags: path + tags, isFavorite: tags.contains("Favorite"),
                        icon: entry["CustomIconUUID"].flatMap { icons[$0.text] ?? nil }, isTrashed: isTrashed,
                        attachmentCount: entry.all("Binary").count))
            }
            return entries
                + group.all("Group").flatMap {
                    walk($0, path: path + [$0["Name"]?.text ?? ""], isTrashed: isTrashed)
                }
        }
        return (document["Root"]?.all("Group") ?? []).flatMap { walk($0, path: [], isTrashed: false) }
    }

    func parsedEntries(resolving references: KeePassReferences, with context: ImportContext) -> [ParsedEntry]
    {
        var item = item
        item.title = references.resolve(self["Title"] ?? "", in: self)
        item.user = references.resolve(self["UserName"] ?? "", in: self)
        item.note = references.resolve(self["Notes"] ?? "", in: self)
        item.urls = fields.filter { $0.name == "URL" || $0.name.hasPrefix(Self.extraURLPrefix) }.map {
            references.resolve($0.value, in: self)
        }
        item.customFields = fields.filter { field in
            field.name != "otp" && !KeePassDatabase.Entry.standardFields.contains(field.name)
                && !Self.reservedPrefixes.contains(where: field.name.hasPrefix)
        }.map { NamedValue(context.fieldNames[$0.name], $0.value) }
        // Some people store a link in the password or URL field.
        context.leftovers.register(
            fields.filter { ["Password", "URL"].contains($0.name) }.map {
                NamedValue(context.fieldNames[$0.name], $0.value)
            }, of: item)

        var entries = KeePassPasskey.entries(in: Dictionary(fields) { first, _ in first }, with: context)
        if let otp = self["otp"] {
            entries.append(
                entry(inOTPField: references.resolve(otp, in: self).trimmed, of: item, with: context))
        }
        if let seed = self["TOTP Seed"] {
            let secret = references.resolve(seed, in: self)
            entries.append(
                ParsedEntry(issuer: item.title, name: item.user, secret: secret, fields: totpSettings))
        }
        // KeePass 2 itself has a field for each parameter, such as `TimeOtp-Period`.
        for (prefix, kind) in [("TimeOtp-", Generator.Kind.totp), ("HmacOtp-", .hotp)] {
            let parameters = fields.filter { $0.name.hasPrefix(prefix) }.map {
                NamedValue(context.fieldNames[$0.name], $0.value)
            }
            guard let secret = parameters.first(where: { $0.name.stem.hasPrefix("secret") }) else {
                // Parameters without a secret must still agree with the entry's other codes.
                if kind == .totp { item.builtInFields += parameters }
                continue
            }
            entries.append(
                ParsedEntry(
                    issuer: item.title, name: item.user, secret: references.resolve(secret.value, in: self),
                    fields: parameters + [NamedValue("encoding", secret.name.encoding ?? "utf8")],
                    impliedKind: kind))
        }
        return item.entries(besides: entries, with: context)
    }

    /// Reads the field named `otp`, which holds a link, KeeOtp's parameters or a bare secret.
    private func entry(inOTPField text: String, of item: PasswordManagerItem, with context: ImportContext)
        -> ParsedEntry
    {
        let isLink = OTPLink.hasKnownScheme(text)
        if !isLink, text.contains("key=") {
            let parameters = Self.keeOtpParameters(in: text)
            let secret = parameters.first { $0.name.key == "key" }?.value ?? ""
            return ParsedEntry(issuer: item.title, name: item.user, secret: secret, fields: parameters)
        }
        if !isLink, self["TOTP Seed"] == nil, !totpSettings.isEmpty {
            return ParsedEntry(issuer: item.title, name: item.user, secret: text, fields: totpSettings)
        }
        // KeePassXC writes the link once, from the entry's names, and does not update it when they change.
        var entry = OTPLink.entry(inField: text, title: item.title, user: item.user, with: context)
        entry.issuer = item.title.nonBlank?.trimmed ?? entry.issuer
        entry.name = item.user.nonBlank?.trimmed ?? entry.name
        return entry
    }

    /// Reads settings such as `30;6`, or `30;S` for Steam. A third part is a time server or an algorithm.
    private var totpSettings: [NamedValue] {
        let parts = (self["TOTP Settings"] ?? "").split(separator: ";", omittingEmptySubsequences: false)
        return zip(["period", "digits", "hash"], parts).map { NamedValue($0, String($1)) }.filter {
            !$0.isBlank
        }
    }

    /// Reads the KeeOtp plugin's form, such as `key=BASE32&size=7&step=45&otpHashMode=Sha256`.
    private static func keeOtpParameters(in text: String) -> [NamedValue] {
        FormCoding.fields(in: Array(text.utf8), plusIsSpace: false).map { name, value in
            NamedValue(name.lowercased() == "size" ? "digits" : name, value)
        }
    }
}

extension KeePassDatabase.Entry {
    /// Reads the accounts and the passkey in these fields of an entry, as an import does.
    package static func items(in fields: [String: String]) -> [Result<ImportedItem, SkipReason>] {
        let entry = KeePassEntry(fields: fields.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
        return entry.parsedEntries(
            resolving: KeePassReferences([]), with: ImportContext(tools: ImportTools())
        )
        .map { $0.importedItem { _ in } }
    }
}

extension KeePassEntry {
    fileprivate init(fields: [(name: String, value: String)]) {
        self.init(id: "", fields: fields, item: PasswordManagerItem())
    }
}
