import FobOTP
import FobText
import FobUnicode

/// One search of ``LeftoverFields`` for links and secrets that no entry has yet.
struct LeftoverSearch {
    private(set) var entries: [ParsedEntry] = []
    /// The indexes of the entries that have each secret.
    private var indexesBySecret: [Secret: [Int]] = [:]
    /// The entries' secrets as the file spells them, which are the most common find and need no decoding.
    private var spelledSecrets: Set<String> = []
    private let ignoredFields: Set<String>
    private let context: ImportContext

    init(_ entries: [ParsedEntry], ignoring ignoredFields: Set<String>, with context: ImportContext) {
        self.ignoredFields = ignoredFields
        self.context = context
        for entry in entries { add(entry) }
    }

    /// Searches every string in `json`.
    ///
    /// - Parameter ancestors: The objects around `json`, outermost first.
    mutating func walk(_ json: JSON, named name: FieldName, in ancestors: [JSON]) throws {
        let names = context.fieldNames
        switch json {
        case .string(let text):
            // A custom field is an object with a value, and a name or label that says what the value is.
            let isCustomField = name.key == "value"
            var name = name
            if isCustomField, let field = ancestors.last,
                let label = field["name"].string.nonBlank ?? field["label"].string.nonBlank
            {
                name = names[label]
            }
            try search(text, named: name, isUserInput: isCustomField) {
                PasswordManagerItem(around: ancestors, names: names)
            }
        case .array(let items):
            for item in items { try walk(item, named: name, in: ancestors) }
        case .object(let members):
            guard !json["deleted"].isTrue else { return }
            let ancestors = ancestors + [json.asAncestor(names: names)]
            for member in members where !ignoredFields.contains(names[member.key].key) {
                try walk(member.value, named: names[member.key], in: ancestors)
            }
        case .null, .bool, .number: break
        }
    }

    /// Searches the value of one field.
    ///
    /// - Parameters:
    ///   - isUserInput: Whether a person filled the field in. An app's own IDs can look like lowercase secrets.
    ///   - owner: Returns the item that the field belongs to. It is called only if something is found.
    mutating func search(
        _ text: String, named name: FieldName, isUserInput: Bool, owner: () -> PasswordManagerItem
    ) throws {
        guard text.utf8.count >= SecretHeuristics.minimumLength else { return }
        let links = text.utf8.contains(UInt8(ascii: ":")) ? LinkFinder.links(in: Array(text.utf8)) : []
        for link in links { add(link: link, named: name, owner: owner) }
        let meaning = context.fieldNames.meaning(of: name)
        guard meaning != .password else { return }
        let secrets = secrets(in: text, named: name, isUserInput: isUserInput || meaning == .note)
        for secret in secrets where !isKnown(secret) {
            let owner = owner()
            var entry = ParsedEntry(skipping: owner.title, name: owner.user, because: .unusedSecret(in: name))
            entry.rawSecrets = [secret]
            add(entry.with(isTrashed: owner.isTrashed))
        }
        try ParsedEntry.checkCount(entries.count)
    }

    private func secrets(in text: String, named name: FieldName, isUserInput: Bool) -> [String] {
        var secrets: [String] = []
        if SecretHeuristics.looksLikeSecret(text) {
            if !isKnown(text), Self.couldBeSecret(text, named: name, isUserInput: isUserInput) {
                secrets = [text]
            }
        } else if isUserInput {
            secrets = Self.secrets(inLinesOf: text)
        }
        guard !secrets.isEmpty, !Self.namesOtherSecret(name.text) else { return [] }
        return secrets.filter { !Self.isAWSAccessKeyID($0) }
    }

    /// Whether a value that looks like a secret could be one, given its field's name.
    private static func couldBeSecret(_ text: String, named name: FieldName, isUserInput: Bool) -> Bool {
        if name.isForSecret || FieldName.mentionsOTP(name.text) { return true }
        if name.key.hasSuffix("id") || name.key.hasSuffix("ids") { return false }
        if isUserInput { return true }
        let isAppsOwnID = text != text.uppercased() && ["name", "ref", "hash"].contains(name.key)
        let couldBeName = text.allSatisfy(\.isLowercase)
        return !isAppsOwnID && !couldBeName
    }

    /// The secrets in a note, except those beneath a line that labels them as something else, such as backup codes.
    private static func secrets(inLinesOf text: String) -> [String] {
        var secrets: [String] = []
        var isUnderOtherLabel = false
        for line in TextFile.lines(text).map(NoteLine.init) {
            let isBareSecret = line.label.isEmpty && line.secret != nil
            if !isBareSecret { isUnderOtherLabel = namesOtherSecret(line.label) }
            if !isUnderOtherLabel, let secret = line.secret, SecretHeuristics.looksLikeSecret(secret) {
                secrets.append(secret)
            }
        }
        return secrets
    }

    private static func namesOtherSecret(_ label: String) -> Bool {
        FieldName.mentionsOtherSecret(label) && !FieldName.mentionsOTP(label)
    }

    /// These IDs are valid base32, and are often stored beside a login.
    private static func isAWSAccessKeyID(_ text: String) -> Bool {
        text.count == 20 && text.hasPrefix("AKIA")
    }

    private mutating func add(link: String, named name: FieldName, owner: () -> PasswordManagerItem) {
        if let secret = OTPLink.secretText(in: link), let indexes = indexesBySecret[Self.decoded(secret)] {
            skipEntries(at: indexes, unlessOneAgreesWith: link, named: name)
            return
        }
        let owner = owner()
        let linkEntries =
            OTPLink.isGoogleTransfer(link)
            ? OTPLink.entries(in: link, with: context)
            : [OTPLink.entry(inField: link, title: owner.title, user: owner.user, with: context)]
        for entry in linkEntries where !isKnown(entry) {
            let codes = context.backupCodes(in: owner.customFields).codes
            add(
                owner.addingDetails(to: entry).adding(
                    sites: context.sites(in: owner.urls), backupCodes: codes))
        }
    }

    /// An entry and a link with the same secret must agree, since either could be the one that is right.
    private mutating func skipEntries(
        at indexes: [Int], unlessOneAgreesWith link: String, named name: FieldName
    ) {
        // A counter advances after its link is written, and the encoding is only about how the link spells the secret.
        let linkFields = ((try? OTPAuthComponents(link).fields()) ?? []).filter {
            $0.role != .counter && $0.role != .encoding
        }
        let oneAgrees = indexes.contains { (try? entries[$0].generator?.check(against: linkFields)) != nil }
        guard !oneAgrees else { return }
        for index in indexes {
            entries[index] = entries[index].checked { _ in throw OTPError.unsupportedParameter(name.text) }
        }
    }

    private mutating func add(_ entry: ParsedEntry) {
        var secrets = Set(entry.rawSecrets.map(Self.decoded))
        if let generator = entry.generator { secrets.insert(generator.secret) }
        for secret in secrets { indexesBySecret[secret, default: []].append(entries.count) }
        spelledSecrets.formUnion(entry.rawSecrets)
        entries.append(entry)
    }

    private func isKnown(_ secret: String) -> Bool {
        spelledSecrets.contains(secret) || indexesBySecret[Self.decoded(secret)] != nil
    }

    private func isKnown(_ entry: ParsedEntry) -> Bool {
        guard let generator = entry.generator else { return false }
        return indexesBySecret[generator.secret] != nil
    }

    /// The bytes of a base32 secret, so that its spellings compare equal, or else the text itself.
    private static func decoded(_ text: String) -> Secret { (try? Secret(base32: text)) ?? Secret(text.utf8) }
}

extension JSON {
    /// The members of this object that can describe the values inside it.
    ///
    /// An object with very many members is really a list of entries, so only its code parameters apply to them all.
    func asAncestor(names: FieldNameCache) -> JSON {
        members.count <= 100 ? self : .object(Array(members.filter { names[$0.key].role != nil }.prefix(100)))
    }
}

extension PasswordManagerItem {
    /// Takes the title and the user from the objects around a value, nearest first.
    init(around ancestors: [JSON], names: FieldNameCache) {
        // An object with a value is a custom field, and its name is not the item's.
        let fields = ancestors.reversed().filter { !$0.has("value") }.flatMap { names.fields(of: $0) }
            .filter { !OTPLink.hasKnownScheme($0.value) }
        self.init(title: fields[.issuer] ?? fields[.title] ?? "", user: fields[.user] ?? "")
        isTrashed = ancestors.contains { $0["trashed"].isTrue || $0["deletedDate"] != .null }
    }
}
