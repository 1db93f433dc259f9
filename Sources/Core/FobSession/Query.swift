import CLinux
import FobOTP
import FobSupport
import FobVault

/// An id, or words to look for in issuer, name and tags without regard to case or accents.
package struct Query: Sendable {
    private let words: [String]
    /// The query, if it could be the start of an id.
    private let idPrefix: String?

    package init(_ text: String) {
        words = Self.words(of: text.folded)
        let isHex = words.count == 1 && words[0].allSatisfy(\.isHexDigit)
        idPrefix = isHex && words[0].count >= RecordID.shortLength ? words[0] : nil
    }

    package var isEmpty: Bool { words.isEmpty }

    /// Every account that matches, for a list. An empty query matches all.
    package func filter(_ accounts: [Account]) -> [Account] {
        guard !isEmpty else { return accounts }
        return accounts.filter { account in
            account.ids.contains(where: isID)
                || occurs(in: Array(Self.fields(of: account).joined(separator: "\n").utf8))
        }
    }

    /// The accounts that the query means: those that match it most exactly.
    package func best(among accounts: [Account]) -> [Account] {
        let matches = filter(accounts)
        let tests: [(Account) -> Bool] = [
            { $0.ids.contains(where: isID) },
            {
                [$0.issuer, $0.name, "\($0.issuer) \($0.name)"].contains {
                    Self.words(of: $0.folded) == words
                }
            },
            { account in words.allSatisfy(Self.fields(of: account).contains) },
        ]
        return tests.lazy.map { matches.filter($0) }.first { !$0.isEmpty } ?? matches
    }

    /// Whether a sealed record is worth decoding.
    func mayMatch(id: RecordID, searchKey: Secret) -> Bool {
        isID(id) || searchKey.withUnsafeBytes(occurs)
    }

    private func isID(_ id: RecordID) -> Bool { idPrefix.map(id.description.hasPrefix) ?? false }

    private func occurs(in text: [UInt8]) -> Bool { text.withUnsafeBytes(occurs) }

    private func occurs(in text: UnsafeRawBufferPointer) -> Bool {
        words.allSatisfy { fob_contains(text.baseAddress, text.count, $0, $0.utf8.count) }
    }

    private static func fields(of account: Account) -> [String] {
        ([account.issuer, account.name] + account.tags).map(\.folded)
    }

    /// Colons and brackets divide words too, so that `GitHub:me` and `GitHub (me)` find what they show.
    private static func words(of folded: String) -> [String] {
        let words = folded.split { $0.isWhitespace || ":()".contains($0) }
        return (words.isEmpty ? folded.split(whereSeparator: \.isWhitespace) : words).map(String.init)
    }
}
