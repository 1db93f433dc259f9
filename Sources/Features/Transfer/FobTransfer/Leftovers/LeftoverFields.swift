import FobOTP
import FobText

/// Collects a file's fields, so that they can be searched for secrets that its format did not use.
///
/// A link that is found there is imported. Anything else that looks like a secret is reported as skipped.
struct LeftoverFields {
    private var items: [(fields: [NamedValue], owner: PasswordManagerItem)] = []
    private var documents: [JSON] = []

    mutating func register(_ fields: [NamedValue], of owner: PasswordManagerItem) {
        let longFields = fields.filter { $0.value.utf8.count >= SecretHeuristics.minimumLength }
        if !longFields.isEmpty { items.append((longFields, owner)) }
    }

    mutating func register(_ document: JSON) {
        if document != .null { documents.append(document) }
    }

    /// Returns `entries`, followed by whatever the search finds.
    ///
    /// - Parameter ignoredFields: The keys of members that are not searched, such as an entry's earlier versions.
    func appendingUnusedSecrets(
        to entries: [ParsedEntry], ignoring ignoredFields: Set<String>, with context: ImportContext
    ) throws -> [ParsedEntry] {
        guard !items.isEmpty || !documents.isEmpty else { return entries }
        var search = LeftoverSearch(
            entries, ignoring: ignoredFields.union(["history", "passwordhistory"]), with: context)
        for (fields, owner) in items {
            for field in fields {
                try search.search(field.value, named: field.name, isUserInput: true) { owner }
            }
        }
        for document in documents { try search.walk(document, named: context.fieldNames[""], in: []) }
        return search.entries
    }
}
