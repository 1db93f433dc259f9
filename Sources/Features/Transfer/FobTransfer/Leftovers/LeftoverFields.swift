import FobOTP
import FobText
import FobUnicode

/// Looks through what a format did not use. A link is imported, and anything else that looks like a secret is named.
struct LeftoverFields {
    private var items: [(fields: [NamedValue], owner: PasswordManagerItem)] = []
    private var documents: [JSON] = []

    mutating func register(_ fields: [NamedValue], of owner: PasswordManagerItem) {
        let long = fields.filter { $0.value.utf8.count >= 16 }
        if !long.isEmpty { items.append((long, owner)) }
    }

    mutating func register(_ document: JSON) { if document != .null { documents.append(document) } }

    /// `candidates`, and what was left over.
    ///
    /// - Parameter ignoredFields: The keys of the members that hold what an entry used to be.
    func completing(
        _ candidates: [ParsedEntry], ignoring ignoredFields: Set<String>, with context: ImportContext
    )
        throws -> [ParsedEntry]
    {
        guard !items.isEmpty || !documents.isEmpty else { return candidates }
        var search = LeftoverSearch(
            candidates, ignoring: ignoredFields.union(["history", "passwordhistory"]), with: context)
        for (fields, owner) in items {
            for field in fields {
                try search.look(at: field.value, named: field.name, isTyped: true) { owner }
            }
        }
        for document in documents { try search.walk(document, named: context.fieldNames[""], in: []) }
        return search.candidates
    }
}

private struct LeftoverSearch {
    private(set) var candidates: [ParsedEntry] = []
    /// Which candidates account for each secret.
    private var places: [Secret: [Int]] = [:]
    private let ignoredFields: Set<String>
    private let context: ImportContext

    init(_ candidates: [ParsedEntry], ignoring ignoredFields: Set<String>, with context: ImportContext) {
        self.ignoredFields = ignoredFields
        self.context = context
        for candidate in candidates { add(candidate) }
    }

    /// - Parameter ancestors: The objects around `json`, outermost first.
    mutating func walk(_ json: JSON, named name: FieldName, in ancestors: [JSON]) throws {
        switch json {
        case .string(let text):
            // A field's own name says what its value is.
            let label =
                name.key == "value"
                ? ancestors.last.flatMap { $0["name"].string.nonBlank ?? $0["label"].string.nonBlank } : nil
            try look(
                at: text, named: label.map { context.fieldNames[$0] } ?? name, isTyped: name.key == "value"
            ) {
                [context] in
                PasswordManagerItem(around: ancestors, names: context.fieldNames)
            }
        case .array(let items):
            for item in items { try walk(item, named: name, in: ancestors) }
        case .object(let members):
            guard !json["deleted"].isTrue else { return }
            let ancestors = ancestors + [json.asAncestor(names: context.fieldNames)]
            for member in members where !ignoredFields.contains(context.fieldNames[member.key].key) {
                try walk(member.value, named: context.fieldNames[member.key], in: ancestors)
            }
        case .null, .bool, .number: break
        }
    }

    /// - Parameter isTyped: Whether a person filled the field in. An app's own ids can look like secrets in lower case.
    mutating func look(
        at text: String, named name: FieldName, isTyped: Bool, owner: () -> PasswordManagerItem
    )
        throws
    {
        guard text.utf8.count >= 16 else { return }
        let links = text.utf8.contains(UInt8(ascii: ":")) ? LinkFinder.links(in: Array(text.utf8)) : []
        for link in links { take(link, named: name, owner: owner) }
        let meaning = context.fieldNames.meaning(of: name)
        guard meaning != .password else { return }
        for secret in secrets(in: text, named: name, isTyped: isTyped || meaning == .note)
        where !isKnown(secret) {
            let owner = owner()
            var candidate = ParsedEntry(
                skipping: owner.title, name: owner.user, because: .unusedSecret(in: name))
            candidate.rawSecrets = [secret]
            add(candidate.with(isTrashed: owner.isTrashed))
        }
        try ParsedEntry.checkCount(candidates.count)
    }

    private func secrets(in text: String, named name: FieldName, isTyped: Bool) -> [String] {
        var found: [String] = []
        if SecretHeuristics.looksLikeSecret(text) {
            guard !isKnown(text) else { return [] }
            let isOwnID = !isTyped && text != text.uppercased() && ["name", "ref", "hash"].contains(name.key)
            let isID = isOwnID || name.key.hasSuffix("id") || name.key.hasSuffix("ids")
            let couldBeName = !isTyped && text.allSatisfy(\.isLowercase)
            found =
                name.isForSecret || FieldName.mentionsOTP(name.text) || !isID && !couldBeName ? [text] : []
        } else if isTyped {
            // Backup codes stand beneath a line that says what they are.
            var isOfOtherKind = false
            for line in TextFile.lines(text) {
                let parts = NoteLine(line)
                if !parts.label.isEmpty || parts.secret == nil {
                    isOfOtherKind = Self.isOtherSecret(parts.label)
                }
                if !isOfOtherKind, let secret = parts.secret, SecretHeuristics.looksLikeSecret(secret) {
                    found.append(secret)
                }
            }
        }
        // The ids of Amazon's access keys are base32 too.
        return found.isEmpty || Self.isOtherSecret(name.text)
            ? [] : found.filter { !($0.count == 20 && $0.hasPrefix("AKIA")) }
    }

    private static func isOtherSecret(_ label: String) -> Bool {
        FieldName.mentionsOtherSecret(label) && !FieldName.mentionsOTP(label)
    }

    private mutating func take(_ link: String, named name: FieldName, owner: () -> PasswordManagerItem) {
        guard let secret = OTPLink.secretText(in: link), let known = places[Self.identity(of: secret)] else {
            let owner = owner()
            let found =
                OTPLink.isGoogleTransfer(link)
                ? OTPLink.entries(in: link, with: context)
                : [OTPLink.entry(inField: link, title: owner.title, user: owner.user, with: context)]
            for candidate in found where !isKnown(candidate) { add(owner.addingDetails(candidate)) }
            return
        }
        // The entry and its link must agree, since either could be the one that is right. A counter moves on.
        let stated = ((try? OTPAuthComponents(link).fields()) ?? []).filter {
            $0.role != .counter && $0.role != .encoding
        }
        let agrees = known.contains { (try? candidates[$0].generator?.check(against: stated)) != nil }
        for place in agrees ? [] : known {
            candidates[place] = candidates[place].checked { _ in
                throw OTPError.unsupportedParameter(name.text)
            }
        }
    }

    private mutating func add(_ candidate: ParsedEntry) {
        let secrets = Set(
            candidate.rawSecrets.map(Self.identity) + [candidate.generator?.secret].compactMap(\.self))
        for secret in secrets { places[secret, default: []].append(candidates.count) }
        candidates.append(candidate)
    }

    private func isKnown(_ secret: String) -> Bool { places[Self.identity(of: secret)] != nil }

    private func isKnown(_ candidate: ParsedEntry) -> Bool {
        candidate.generator.flatMap { places[$0.secret] } != nil
    }

    private static func identity(of text: String) -> Secret {
        (try? Secret(base32: text)) ?? Secret(text.utf8)
    }
}

extension JSON {
    /// An object with many members is a list by another name, and only its parameters bear on what is in it.
    func asAncestor(names: FieldNameCache) -> JSON {
        members.count <= 100 ? self : .object(Array(members.filter { names[$0.key].role != nil }.prefix(100)))
    }
}

extension PasswordManagerItem {
    /// What the objects around a value say of it, the nearest first.
    init(around ancestors: [JSON], names: FieldNameCache) {
        // A pair of a name and a value is a field, and its name is not the item's.
        let fields = ancestors.reversed().filter { !$0.has("value") }.flatMap { names.fields(of: $0) }
            .filter { !OTPLink.hasKnownScheme($0.value) }
        self.init(title: fields[.issuer] ?? fields[.title] ?? "", user: fields[.user] ?? "")
        isTrashed = ancestors.contains { $0["trashed"].isTrue || $0["deletedDate"] != .null }
    }
}
