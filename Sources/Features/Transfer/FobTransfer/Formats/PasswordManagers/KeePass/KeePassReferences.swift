/// Fills in `{REF:U@I:…}`, by which a cloned entry points at a field of another, and `{TITLE}` and the like.
struct KeePassReferences {
    /// By what a reference searches for, such as `I:` and an id.
    private var entries: [String: KeePassEntry] = [:]

    /// Not the password, which must not end up in a name.
    private static let fieldNames: [Character: String] = [
        "T": "Title", "U": "UserName", "A": "URL", "N": "Notes",
    ]
    /// References can form a loop, and each can bring several more.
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

    /// What cannot be resolved stays as it is.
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
            let found = target(of: rest[open..<close].dropFirst(), in: entry)
            result +=
                rest[..<open]
                + (found.map { resolve($0.text, in: $0.entry, budget: &budget) } ?? String(rest[open...close]))
            rest = rest[close...].dropFirst()
        }
        return result + rest
    }

    private func target(of placeholder: Substring, in entry: KeePassEntry) -> (
        text: String, entry: KeePassEntry
    )? {
        let start = Array(placeholder.prefix(8).uppercased())
        guard start.starts(with: "REF:"), start.count == 8, start[5] == "@", start[7] == ":" else {
            let name =
                start.starts(with: "S:")
                ? String(placeholder.dropFirst(2))
                : Self.fieldNames.values.first { $0.uppercased() == placeholder.uppercased() }
            return name.flatMap { $0 == "Password" ? nil : entry[$0] }.map { ($0, entry) }
        }
        let sought = String(placeholder.dropFirst(8))
        let other = entries["\(start[6]):\(start[6] == "I" ? sought.uppercased() : sought)"]
        guard let other, let name = Self.fieldNames[start[4]] else { return nil }
        return (other[name] ?? "", other)
    }
}
