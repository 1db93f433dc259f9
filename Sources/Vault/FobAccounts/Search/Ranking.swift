import FobUnicode
import FobVault

/// The order in which every list and picker shows the accounts that match a search.
///
/// The start of the issuer comes first, then its initials, other words, and a small misspelling. Ties go to the most
/// recently used account. A ranking guesses, so a script gets ``Query/best(among:)`` instead.
package struct Ranking: Sendable {
    /// An account, prepared for ranking. A list that is ranked at each keystroke should keep these.
    package struct Candidate: Sendable {
        fileprivate let ids: [RecordID]
        fileprivate let text: SearchableText

        package init(_ account: Account) {
            ids = account.ids
            text = SearchableText(
                title: account.issuer, subtitle: account.name, tags: account.tags,
                otherFields: account.sites.map(\.host))
        }

        package init(_ subject: Query.Subject) {
            ids = subject.ids
            text = SearchableText(
                title: subject.issuer, subtitle: subject.name, tags: subject.tags,
                otherFields: subject.sites.map(\.host))
        }
    }

    private let query: Query
    private let recentUse: RecentUse

    package init(_ query: Query, recentUse: RecentUse = RecentUse()) {
        self.query = query
        self.recentUse = recentUse
    }

    /// The indexes of the candidates that match, with the best first. An empty query leaves them all in their order.
    package func indexes(among candidates: [Candidate]) -> [Int] {
        guard !query.isEmpty else { return Array(candidates.indices) }
        let withID = candidates.indices.filter { candidates[$0].ids.contains(where: query.isID) }
        guard withID.isEmpty else { return withID }
        return SearchPattern(query.text).matches(in: candidates.map(\.text))
            .map {
                (index: $0.index, quality: $0.quality, place: recentUse.place(of: candidates[$0.index].ids))
            }
            .sorted { ($0.quality, $0.place) < ($1.quality, $1.place) }
            .map(\.index)
    }

    /// The accounts that match, with the best first.
    package func matches(among accounts: [Account]) -> [Account] {
        indexes(among: accounts.map(Candidate.init)).map { accounts[$0] }
    }

    /// The items that match, such as accounts on security keys, with the best first.
    package func matches<Item>(among items: [Item], subject: (Item) -> Query.Subject) -> [Item] {
        indexes(among: items.map { Candidate(subject($0)) }).map { items[$0] }
    }
}
