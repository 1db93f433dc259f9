import FobOTP
import FobText

/// JSON or XML that no known app wrote. Each object with a secret is an account, and `LeftoverFields` finds the links.
enum GenericDocument: ImportFormat {
    static let names = ["other"]
    static let title = "JSON or XML"
    static let isFallback = true

    /// An item of an array, or a member of an object with its key.
    private typealias Node = (key: String?, json: JSON)

    static func recognizes(_ file: ImportFile) -> Bool { file.json != .null || file.xml != nil }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        AuthyDump.warnIfParametersMayBeMissing(in: file, with: context)
        let mapEntries = entries(inMap: context.fieldNames.fields(of: file.json), with: context)
        let isMap =
            !mapEntries.isEmpty && mapEntries.count == file.json.members.count
            && secretFields(of: file.json, names: context.fieldNames).isEmpty
        if isMap { return mapEntries }
        return try entries(in: [(nil, file.xml?.json ?? file.json)], within: [], with: context)
    }

    /// - Parameters:
    ///   - siblings: The items of one array, or the members of one object.
    ///   - ancestors: The objects around them, outermost first.
    private static func entries(in siblings: [Node], within ancestors: [JSON], with context: ImportContext)
        throws
        -> [ParsedEntry]
    {
        let names = context.fieldNames
        // If one sibling has a secret in some field, every sibling with that field is an account, or is reported.
        let secretFieldNames = Set(siblings.flatMap { secretFields(of: $0.json, names: names) }.map(\.name))
        var outerParameters: [NamedValue] = []
        if !secretFieldNames.isEmpty {
            let outerFields = ancestors.flatMap { names.fields(of: $0) + nestedFields(of: $0, names: names) }
            outerParameters = outerFields.filter { $0.role != nil }
        }
        var found: [ParsedEntry] = []
        for node in siblings where !node.json["deleted"].isTrue {
            let fields = names.fields(of: node.json)
            let hasParameter = fields.contains { $0.role != nil }
            let isAccount = fields.contains {
                secretFieldNames.contains($0.name) || (hasParameter && names.meaning(of: $0.name) == .otp)
            }
            if isAccount,
                let entry = entry(
                    in: node, within: ancestors, outerParameters: outerParameters, with: context)
            {
                found.append(entry)
            }
            let children = children(of: node.json, names: names)
            if !children.isEmpty {
                let ancestors =
                    node.json.isArray ? ancestors : ancestors + [node.json.asAncestor(names: names)]
                found += try entries(in: children, within: ancestors, with: context)
            }
            try ParsedEntry.checkCount(found.count)
        }
        return found
    }

    /// The items of an array, or those members of an object that can hold accounts.
    private static func children(of json: JSON, names: FieldNameCache) -> [Node] {
        if json.isArray { return json.items.map { (nil, $0) } }
        let containers = json.members.filter { !$0.value.members.isEmpty || $0.value.isArray }
        return containers.filter { !isHistory($0, names: names) }.map { ($0.key, $0.value) }
    }

    private static func isHistory(_ member: JSON.Member, names: FieldNameCache) -> Bool {
        names[member.key].key.hasSuffix("history")
    }

    /// Reads an object that maps the names of accounts to their secrets or links. Any other object gives no entries.
    private static func entries(inMap fields: [NamedValue], with context: ImportContext) -> [ParsedEntry] {
        let areAllSecretsOrLinks = fields.allSatisfy {
            SecretHeuristics.hasUsualLength($0.value)
                || (OTPLink.hasKnownScheme($0.value) && !OTPLink.isGoogleTransfer($0.value))
        }
        guard areAllSecretsOrLinks else { return [] }
        let hasIDOrOtherSecret = fields.contains {
            $0.name.key.hasSuffix("id") || FieldName.mentionsOtherSecret($0.name.text)
        }
        guard !hasIDOrOtherSecret else { return [] }
        return fields.map { OTPLink.entry(inField: $0.value, title: $0.name.text, user: "", with: context) }
    }

    /// The fields of the objects and arrays inside an object, at any depth, except those of other accounts.
    private static func nestedFields(of json: JSON, names: FieldNameCache) -> [NamedValue] {
        json.members.filter { !isHistory($0, names: names) }.flatMap { member -> [NamedValue] in
            guard member.value.isArray else {
                let isOtherAccount = !secretFields(of: member.value, names: names).isEmpty
                return isOtherAccount
                    ? [] : names.fields(of: member.value) + nestedFields(of: member.value, names: names)
            }
            let items = member.value.items.prefix(100)
            var fields = items.filter { $0.has("value") }.map {
                NamedValue(names[$0["name"].string.nonBlank ?? $0["label"].string], $0["value"].string)
            }
            let plainValues = items.filter { $0.members.isEmpty && !$0.isArray }.map(\.string)
            if !plainValues.isEmpty, member.key != "tags" {
                fields.append(NamedValue(names[member.key], plainValues.joined(separator: ", ")))
            }
            return fields
        }
    }

    /// The fields of an object that certainly hold a secret or a link.
    private static func secretFields(of json: JSON, names: FieldNameCache) -> [NamedValue] {
        let fields = names.fields(of: json)
        return fields.filter { field in
            guard [.otp, .secret].contains(names.meaning(of: field.name)) else { return false }
            if SecretHeuristics.looksLikeSecret(field.value) || OTPLink.hasKnownScheme(field.value) {
                return true
            }
            if field.name.encoding != nil { return true }
            return field.name.key == "secret"
                && fields.contains { [.digits, .period, .algorithm].contains($0.role) }
        }
    }

    /// - Parameter outerParameters: The code parameters of the objects around the account, which must agree with it.
    private static func entry(
        in node: Node, within ancestors: [JSON], outerParameters: [NamedValue], with context: ImportContext
    ) -> ParsedEntry? {
        let names = context.fieldNames
        // A URL that lies deeper may be anything, such as the address of an icon.
        let nested = nestedFields(of: node.json, names: names).filter {
            names.meaning(of: $0.name) != .address || OTPLink.hasKnownScheme($0.value)
        }
        let fields = names.fields(of: node.json) + nested
        guard var entry = ParsedEntry(fields: fields, titleIsLabel: true, with: context) else { return nil }
        let owner = PasswordManagerItem(around: ancestors + [node.json], names: names)
        if entry.issuer.isEmpty, entry.name.isEmpty {
            // The object's key may be the account's name, unless it is a word such as "totp".
            let keyAsName = node.key.flatMap { names.meaning(of: names[$0]) == nil ? $0 : nil }
            entry.issuer = owner.title.nonBlank ?? keyAsName ?? ""
            entry.name = owner.user
        }
        return entry.checked { try $0.check(against: outerParameters) }
            .with(
                note: entry.note, tags: entry.tags + node.json["tags"].items.map(\.string),
                isFavorite: entry.isFavorite, isTrashed: owner.isTrashed)
    }
}
