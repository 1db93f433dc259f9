import FobText
import FobUnicode
import FobVault

/// The tags of some accounts, in alphabetical order.
package struct TagList: Equatable, Sendable {
    package struct Tag: Hashable, Sendable {
        package let name: String
        package let accountCount: Int
    }

    package let all: [Tag]

    package init(_ accounts: [Account]) {
        let counts = Dictionary(accounts.flatMap(\.tags).map { ($0, 1) }, uniquingKeysWith: +)
        all = counts.map { (sortKey: $0.key.searchFolded, tag: Tag(name: $0.key, accountCount: $0.value)) }
            .sorted { ($0.sortKey, $0.tag.name) < ($1.sortKey, $1.tag.name) }.map(\.tag)
    }

    package var names: [String] { all.map(\.name) }

    /// The tags to offer for what the user has typed so far. The best match comes first, and then the most used tag.
    package func completions(for typed: String, excluding chosen: [String] = []) -> [String] {
        let foldedChosen = Set(chosen.map(\.searchFolded))
        let names = all.filter { !foldedChosen.contains($0.name.searchFolded) }
            .sorted { $0.accountCount > $1.accountCount }.map(\.name)
        let texts = names.map { SearchableText(title: $0, subtitle: "") }
        return SearchPattern(typed.withoutNumberSign).matches(in: texts).map { names[$0.index] }
    }

    /// The tags that `typed` names. Case, accents and a number sign count only if a tag is spelled exactly so.
    package func named(_ typed: String) -> [String] {
        let spellings = [typed.trimmed, typed.withoutNumberSign]
        if let exact = spellings.first(where: names.contains) { return [exact] }
        let folded = spellings.map(\.searchFolded)
        return names.filter { folded.contains($0.searchFolded) }
    }

    /// The spelling to store for a typed tag. An existing tag keeps its own, so that `Work` does not appear beside `work`.
    package func spelling(of typed: String) throws -> String {
        guard !typed.withoutNumberSign.isEmpty else { throw Failure.usage("A tag cannot be empty.") }
        return named(typed).first ?? typed.withoutNumberSign
    }
}

extension TagList.Tag: JSONRepresentable {
    package var json: JSON { ["name": name, "accounts": accountCount] }
}

extension String {
    /// Lists show a tag with a number sign, so users may type it with one.
    fileprivate var withoutNumberSign: String { String(trimmed.trimmingPrefix("#")).trimmed }
}
