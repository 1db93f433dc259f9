import FobOTP
import FobText

/// One entry of a KeePass database. Each plug-in has had its own fields for codes.
struct KeePassEntry {
    /// In upper-case hexadecimal, as references have it.
    let id: String
    var fields: [(name: String, value: String)]
    private let item: PasswordManagerItem

    private static let standardFields: Set = ["Title", "UserName", "Password", "URL", "Notes"]
    private static let ownPrefixes = [
        "TimeOtp-", "HmacOtp-", "KPEX_PASSKEY_", "TOTP Seed", "TOTP Settings", "Entry UUID",
    ]

    subscript(name: String) -> String? { fields.first { $0.name == name }?.value }

    static func all(in document: XMLElement) -> [KeePassEntry] {
        let bin = document["Meta"]?["RecycleBinUUID"]?.text
        let icons = Dictionary(
            (document["Meta"]?["CustomIcons"]?.children ?? []).map {
                ($0["UUID"]?.text, Base64.decode($0["Data"]?.text ?? ""))
            }
        ) { first, _ in first }

        func walk(_ group: XMLElement, path: [String], isTrashed: Bool) -> [KeePassEntry] {
            let isTrashed = isTrashed || bin != nil && group["UUID"]?.text == bin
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
        item.customFields = fields.filter { field in
            field.name != "otp" && !Self.standardFields.contains(field.name)
                && !Self.ownPrefixes.contains(where: field.name.hasPrefix)
        }.map { NamedValue(context.fieldNames[$0.name], $0.value) }
        // Links are kept in the strangest places.
        context.leftovers.register(
            fields.filter { ["Password", "URL"].contains($0.name) }.map {
                NamedValue(context.fieldNames[$0.name], $0.value)
            }, of: item)

        var others = KeePassPasskey.entries(in: Dictionary(fields) { first, _ in first }, with: context)
        func add(secret: String, _ fields: [NamedValue], impliedKind: Generator.Kind? = nil) {
            others.append(
                ParsedEntry(
                    issuer: item.title, name: item.user, secret: secret, fields: fields,
                    impliedKind: impliedKind))
        }
        let otp = self["otp"].map { references.resolve($0, in: self).trimmed }
        if let otp, !OTPLink.hasKnownScheme(otp), otp.contains("key=") {
            let pairs = Self.keeOtpPairs(in: otp)
            add(secret: pairs.first { $0.name.key == "key" }?.value ?? "", pairs)
        } else if let otp, !OTPLink.hasKnownScheme(otp), self["TOTP Seed"] == nil, !settings.isEmpty {
            add(secret: otp, settings)
        } else if let otp {
            // KeePassXC writes the link once, from the entry's names, and not again when they change.
            var candidate = OTPLink.entry(inField: otp, title: item.title, user: item.user, with: context)
            candidate.issuer = item.title.nonBlank?.trimmed ?? candidate.issuer
            candidate.name = item.user.nonBlank?.trimmed ?? candidate.name
            others.append(candidate)
        }
        if let seed = self["TOTP Seed"] { add(secret: references.resolve(seed, in: self), settings) }
        for (prefix, kind) in [("TimeOtp-", Generator.Kind.totp), ("HmacOtp-", .hotp)] {
            let own = fields.filter { $0.name.hasPrefix(prefix) }.map {
                NamedValue(context.fieldNames[$0.name], $0.value)
            }
            guard let secret = own.first(where: { $0.name.stem.hasPrefix("secret") }) else {
                item.builtInFields += kind == .totp ? own : []
                continue
            }
            add(
                secret: references.resolve(secret.value, in: self),
                own + [NamedValue("encoding", secret.name.encoding ?? "utf8")], impliedKind: kind)
        }
        return item.entries(besides: others, with: context)
    }

    /// `30;6`, or `30;S` for Steam. A third part is a time server, or an algorithm.
    private var settings: [NamedValue] {
        let parts = (self["TOTP Settings"] ?? "").split(separator: ";", omittingEmptySubsequences: false)
        return zip(["period", "digits", "hash"], parts).map { NamedValue($0, String($1)) }.filter {
            !$0.isBlank
        }
    }

    /// `key=BASE32&size=7&step=45&otpHashMode=Sha256`.
    private static func keeOtpPairs(in text: String) -> [NamedValue] {
        text.split(separator: "&").map { pair in
            let name = pair.prefix { $0 != "=" }
            return NamedValue(
                name.lowercased() == "size" ? "digits" : String(name),
                PercentCoding.decode(pair.dropFirst(name.count + 1).utf8))
        }
    }
}
