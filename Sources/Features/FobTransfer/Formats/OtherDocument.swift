import FobOTP
import FobSupport

/// JSON or XML of no known app. An object with a secret is an account, and `Leftovers` finds the links.
enum OtherDocument: ImportFormat {
    static let names = ["other"]
    static let title = "JSON or XML"
    static let isLastResort = true

    static func recognises(_ file: ImportFile) -> Bool { file.json != .null || file.xml != nil }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        try accounts(in: [(nil, file.xml?.json ?? file.json)], within: [], with: reading)
    }

    /// - Parameter peers: The items of one list, or the members of one object with their keys.
    private static func accounts(
        in peers: [(key: String?, json: JSON)], within ancestors: [JSON], with reading: Reading
    ) throws -> [Candidate] {
        let names = reading.names
        // Where one item has a secret, whatever the others have under that name is to be named.
        let declared = Set(peers.flatMap { secrets(of: $0.json, names: names) }.map(\.name))
        var found: [Candidate] = []
        for (key, json) in peers where !json["deleted"].isTrue {
            let own = names.fields(of: json)
            let isAccount = own.contains {
                declared.contains($0.name)
                    || names.meaning(of: $0.name) == .otp && own.contains { $0.role != nil }
            }
            if isAccount, let account = account(json, key: key, within: ancestors, with: reading) {
                found.append(account)
            }
            let members = json.members.filter { !$0.value.members.isEmpty || $0.value.isArray }.filter {
                !names[$0.key].key.hasSuffix("history")
            }
            let children: [(String?, JSON)] =
                json.isArray ? json.items.map { (nil, $0) } : members.map { ($0.key, $0.value) }
            if !children.isEmpty {
                found += try accounts(
                    in: children, within: json.isArray ? ancestors : ancestors + [json], with: reading)
            }
            try Candidate.checkCount(found.count)
        }
        return found
    }

    private static func secrets(of json: JSON, names: FieldNames) -> [NamedValue] {
        let fields = names.fields(of: json)
        return fields.filter { field in
            guard [.otp, .secret].contains(names.meaning(of: field.name)) else { return false }
            return SecretText.looksLikeSecret(field.value) || Link.hasKnownScheme(field.value)
                || field.name.encoding != nil
                || field.name.key == "secret"
                    && fields.contains { [.digits, .period, .algorithm].contains($0.role) }
        }
    }

    private static func account(_ json: JSON, key: String?, within ancestors: [JSON], with reading: Reading)
        -> Candidate?
    {
        let names = reading.names
        func ofNested(_ json: JSON) -> [NamedValue] {
            json.members.filter { secrets(of: $0.value, names: names).isEmpty }.flatMap {
                names.fields(of: $0.value)
            }
        }
        guard
            var candidate = Candidate(
                fields: names.fields(of: json) + ofNested(json), isLabel: true, with: reading)
        else { return nil }
        let owner = PasswordItem(around: ancestors + [json], names: names)
        if candidate.issuer.isEmpty, candidate.name.isEmpty {
            // The object may be the value of its account's name.
            let isName = key.map { names.meaning(of: names[$0]) == nil } == true
            candidate.issuer = owner.title.nonBlank ?? (isName ? key ?? "" : "")
            candidate.name = owner.user
        }
        let around =
            ancestors.flatMap { names.fields(of: $0) }
            + (ancestors.last.map { $0.members.count <= 100 ? ofNested($0) : [] } ?? [])
        let lists = json.members.filter { $0.value.isArray && names[$0.key].role != nil }
        return candidate.checked {
            try $0.check(against: around)
            if let list = lists.first { throw OTPError.unsupportedParameter(list.key) }
        }.with(
            note: candidate.note, tags: candidate.tags + json["tags"].items.map(\.string),
            isFavorite: candidate.isFavorite,
            isTrashed: owner.isTrashed)
    }
}
