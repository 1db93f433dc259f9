import FobOTP
import FobText

/// JSON or XML of no known app. An object with a secret is an account, and `LeftoverFields` finds the links.
enum GenericDocument: ImportFormat {
    static let names = ["other"]
    static let title = "JSON or XML"
    static let isFallback = true

    static func recognizes(_ file: ImportFile) -> Bool { file.json != .null || file.xml != nil }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let map = accounts(inMap: context.fieldNames.fields(of: file.json), with: context)
        let isMap =
            !map.isEmpty && map.count == file.json.members.count
            && secrets(of: file.json, names: context.fieldNames).isEmpty
        return try isMap ? map : accounts(in: [(nil, file.xml?.json ?? file.json)], within: [], with: context)
    }

    /// - Parameter peers: The items of one list, or the members of one object with their keys.
    private static func accounts(
        in peers: [(key: String?, json: JSON)], within ancestors: [JSON], with context: ImportContext
    ) throws -> [ParsedEntry] {
        let names = context.fieldNames
        // Where one item has a secret, whatever the others have under that name is to be named.
        let declared = Set(peers.flatMap { secrets(of: $0.json, names: names) }.map(\.name))
        let around =
            declared.isEmpty
            ? []
            : ancestors.flatMap { names.fields(of: $0) + nestedFields(of: $0, names: names) }.filter {
                $0.role != nil
            }
        var found: [ParsedEntry] = []
        for (key, json) in peers where !json["deleted"].isTrue {
            let own = names.fields(of: json)
            let isAccount = own.contains {
                declared.contains($0.name)
                    || names.meaning(of: $0.name) == .otp && own.contains { $0.role != nil }
            }
            if isAccount,
                let account = account(json, key: key, within: ancestors, around: around, with: context)
            {
                found.append(account)
            }
            let members = json.members.filter { !$0.value.members.isEmpty || $0.value.isArray }.filter {
                !names[$0.key].key.hasSuffix("history")
            }
            let children: [(String?, JSON)] =
                json.isArray ? json.items.map { (nil, $0) } : members.map { ($0.key, $0.value) }
            if !children.isEmpty {
                found += try accounts(
                    in: children,
                    within: json.isArray ? ancestors : ancestors + [json.asAncestor(names: names)],
                    with: context)
            }
            try ParsedEntry.checkCount(found.count)
        }
        return found
    }

    /// An object of names and their secrets or links, and nothing else.
    private static func accounts(inMap fields: [NamedValue], with context: ImportContext) -> [ParsedEntry] {
        guard
            fields.allSatisfy({
                SecretHeuristics.hasUsualLength($0.value)
                    || OTPLink.hasKnownScheme($0.value) && !OTPLink.isGoogleTransfer($0.value)
            }),
            !fields.contains(where: {
                $0.name.key.hasSuffix("id") || FieldName.mentionsOtherSecret($0.name.text)
            })
        else { return [] }
        return fields.map { OTPLink.entry(inField: $0.value, title: $0.name.text, user: "", with: context) }
    }

    /// The fields of what is inside an object, at any depth, but for other accounts.
    private static func nestedFields(of json: JSON, names: FieldNameCache) -> [NamedValue] {
        json.members.filter { !names[$0.key].key.hasSuffix("history") }.flatMap { member -> [NamedValue] in
            guard member.value.isArray else {
                guard secrets(of: member.value, names: names).isEmpty else { return [] }
                return names.fields(of: member.value) + nestedFields(of: member.value, names: names)
            }
            let items = member.value.items.prefix(100)
            let pairs = items.filter { $0.has("value") }.map {
                NamedValue(names[$0["name"].string.nonBlank ?? $0["label"].string], $0["value"].string)
            }
            let texts = items.filter { $0.members.isEmpty && !$0.isArray }.map(\.string)
            return pairs
                + (texts.isEmpty || member.key == "tags"
                    ? [] : [NamedValue(names[member.key], texts.joined(separator: ", "))])
        }
    }

    private static func secrets(of json: JSON, names: FieldNameCache) -> [NamedValue] {
        let fields = names.fields(of: json)
        return fields.filter { field in
            guard [.otp, .secret].contains(names.meaning(of: field.name)) else { return false }
            return SecretHeuristics.looksLikeSecret(field.value) || OTPLink.hasKnownScheme(field.value)
                || field.name.encoding != nil
                || field.name.key == "secret"
                    && fields.contains { [.digits, .period, .algorithm].contains($0.role) }
        }
    }

    private static func account(
        _ json: JSON, key: String?, within ancestors: [JSON], around: [NamedValue],
        with context: ImportContext
    )
        -> ParsedEntry?
    {
        let names = context.fieldNames
        guard
            var candidate = ParsedEntry(
                fields: names.fields(of: json) + nestedFields(of: json, names: names), isLabel: true,
                with: context)
        else { return nil }
        let owner = PasswordManagerItem(around: ancestors + [json], names: names)
        if candidate.issuer.isEmpty, candidate.name.isEmpty {
            // The object may be the value of its account's name.
            let isName = key.map { names.meaning(of: names[$0]) == nil } == true
            candidate.issuer = owner.title.nonBlank ?? (isName ? key ?? "" : "")
            candidate.name = owner.user
        }
        return candidate.checked {
            try $0.check(against: around)
        }.with(
            note: candidate.note, tags: candidate.tags + json["tags"].items.map(\.string),
            isFavorite: candidate.isFavorite,
            isTrashed: owner.isTrashed)
    }
}
