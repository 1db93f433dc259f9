import CFobLinux
import FobOTP
import FobUnicode
import FobVault

/// An id, or words to look for in issuer, name and tags without regard to case or accents.
///
/// It never guesses, so scripts can rely on it. Lists and pickers use a ``Ranking`` of it.
package struct Query: Sendable {
    let text: String
    private let words: [String]
    private let wordBytes: [[UInt8]]
    /// The words without a leading number sign, because tags have none in a record's search key.
    private let bareWordBytes: [[UInt8]]
    /// The query, if it could be the start of an id.
    private let idPrefix: String?

    package init(_ text: String) {
        self.text = text
        words = text.searchFolded.searchWords
        wordBytes = words.map { Array($0.utf8) }
        bareWordBytes = words.map { Array(($0.first == "#" ? String($0.dropFirst()) : $0).utf8) }
        let isHex = words.count == 1 && words[0].allSatisfy(\.isHexDigit)
        idPrefix = isHex && words[0].count >= RecordID.shortLength ? words[0] : nil
    }

    package var isEmpty: Bool { words.isEmpty }

    /// An account's texts, folded for searching.
    package struct Subject: Sendable {
        let ids: [RecordID]
        package let issuer: String
        package let name: String
        package let tags: [String]
        /// Only a ranking looks at these, so that adding a site never changes what a script gets.
        private(set) var sites: [Site] = []
        fileprivate let fields: [String]
        fileprivate let text: [UInt8]
        /// The words of the issuer, of the name, and of both.
        fileprivate let titles: [[String]]

        package init(_ account: Account) {
            self.init(ids: account.ids, issuer: account.issuer, name: account.name, tags: account.tags)
            sites = account.sites
        }

        package init(ids: [RecordID], issuer: String, name: String, tags: [String]) {
            self.ids = ids
            self.issuer = issuer
            self.name = name
            self.tags = tags
            // Lists show a tag with a number sign, so users may type it with one.
            fields = ([issuer, name] + tags + tags.map { "#" + $0 }).map(\.searchFolded)
            text = Array(fields.joined(separator: "\n").utf8)
            titles = [fields[0], fields[1], "\(fields[0]) \(fields[1])"].map(\.searchWords)
        }
    }

    /// An empty query matches everything.
    package func matches(_ subject: Subject) -> Bool {
        subject.ids.contains(where: isID)
            || subject.text.withUnsafeBytes { Self.allWords(wordBytes, occurIn: $0) }
    }

    /// Every account that matches.
    package func filter(_ accounts: [Account]) -> [Account] {
        isEmpty ? accounts : accounts.filter { matches(Subject($0)) }
    }

    /// The accounts that the query means: those that match it most exactly.
    package func best(among accounts: [Account]) -> [Account] { best(among: accounts, by: Subject.init) }

    /// The best matches among `items`. An item without a subject never matches.
    func best<Item>(among items: [Item], by subject: (Item) -> Subject?) -> [Item] {
        let subjects = items.compactMap { item in subject(item).map { (item, $0) } }
        return best(among: subjects.filter { matches($1) }, \.1).map(\.0)
    }

    /// Narrows `matches` to the most exact ones. An id beats a whole issuer or name, which beats words that
    /// are each a whole field.
    package func best<Match>(among matches: [Match], _ subject: (Match) -> Subject) -> [Match] {
        guard !isEmpty else { return matches }
        let tests: [(Subject) -> Bool] = [
            { $0.ids.contains(where: isID) }, { $0.titles.contains(words) },
            { words.allSatisfy($0.fields.contains) },
        ]
        for test in tests {
            let exact = matches.filter { test(subject($0)) }
            if !exact.isEmpty { return exact }
        }
        return matches
    }

    /// Whether an account outside the vault matches at least as exactly as these trashed ones, and so may be
    /// used instead.
    package func prefers(_ subject: Subject, toTrashed accounts: [Account]) -> Bool {
        let candidates =
            [(subject: subject, isOutside: true)] + accounts.map { (subject: Subject($0), isOutside: false) }
        return best(among: candidates, \.subject).contains(where: \.isOutside)
    }

    /// Whether a record could match, judging by its id and search key. Other records need not be decoded.
    func mayMatch(id: RecordID, searchKey: Secret) -> Bool {
        isID(id) || searchKey.withUnsafeBytes { Self.allWords(bareWordBytes, occurIn: $0) }
    }

    func isID(_ id: RecordID) -> Bool { idPrefix.map { id.description.hasPrefix($0) } ?? false }

    private static func allWords(_ words: [[UInt8]], occurIn text: UnsafeRawBufferPointer) -> Bool {
        words.allSatisfy { fob_contains(text.baseAddress, text.count, $0, $0.count) }
    }
}
