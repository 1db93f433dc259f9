/// Resolves KeePass's placeholders, such as `{TITLE}`, and references to another entry's field, such as `{REF:U@I:…}`.
struct KeePassReferences {
    /// The entries, by each search that can find them, such as `I:` and an ID.
    private var entries: [String: KeePassEntry] = [:]

    /// The fields that a reference can name. The password is left out, so that it cannot end up in an account's name.
    private static let fieldNames: [Character: String] = [
        "T": "Title", "U": "UserName", "A": "URL", "N": "Notes",
    ]
    /// References can form a loop, and each can expand to several more.
    private static let replacementLimit = 20

    init(_ entries: [KeePassEntry]) {
        for entry in entries.reversed() {
            self.entries["I:\(entry.id)"] = entry
            for letter in "TUA" {
                if let text = Self.fieldNames[letter].flatMap({ entry[$0] }) {
                    self.entries["\(letter):\(text)"] = entry
                }
            }
        }
    }

    /// A placeholder that cannot be resolved stays as it is.
    func resolve(_ text: String, in entry: KeePassEntry) -> String {
        var budget = Self.replacementLimit
        return resolve(text, in: entry, budget: &budget)
    }

    private func resolve(_ text: String, in entry: KeePassEntry, budget: inout Int) -> String {
        guard text.utf8.contains(UInt8(ascii: "{")) else { return text }
        var result = ""
        var rest = text[...]
        while budget > 0, let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
            budget -= 1
            result += rest[..<open]
            if let target = target(of: rest[open..<close].dropFirst(), in: entry) {
                result += resolve(target.text, in: target.entry, budget: &budget)
            } else {
                result += rest[open...close]
            }
            rest = rest[close...].dropFirst()
        }
        return result + rest
    }

    /// The text that a placeholder stands for, and the entry that holds that text.
    private func target(of placeholder: Substring, in entry: KeePassEntry) -> (
        text: String, entry: KeePassEntry
    )? {
        // A reference has the form `REF:<wanted field>@<searched field>:<text>`.
        let start = Array(placeholder.prefix(8).uppercased())
        let isReference = start.starts(with: "REF:") && start.count == 8 && start[5] == "@" && start[7] == ":"
        guard isReference else {
            // `{S:name}` stands for a custom field.
            let name =
                start.starts(with: "S:")
                ? String(placeholder.dropFirst(2))
                : Self.fieldNames.values.first { $0.uppercased() == placeholder.uppercased() }
            guard let name, name != "Password", let text = entry[name] else { return nil }
            return (text, entry)
        }
        let wantedField = start[4]
        let searchedField = start[6]
        let text = String(placeholder.dropFirst(8))
        let search = "\(searchedField):\(searchedField == "I" ? text.uppercased() : text)"
        guard let other = entries[search], let name = Self.fieldNames[wantedField] else { return nil }
        return (other[name] ?? "", other)
    }
}
