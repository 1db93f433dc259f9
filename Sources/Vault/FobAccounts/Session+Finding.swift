import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault

extension Vault {
    /// The records that could match, and the settings. It decodes nothing else, so it is quick at any size.
    ///
    /// Twins and shared counters may be missing, so it serves for time-based codes and for choosing.
    package func records(for query: Query) throws -> Records { try accountRecords(where: query.mayMatch) }
}

extension Failure {
    package static let noAccountMatches = Failure(
        "No account matches. Run 'fob list' to see your accounts.", code: .noSingleMatch)
}

extension Session {
    /// The one active account that `query` means. Among several, the user chooses: it never guesses.
    package func find(_ query: Query, in accounts: AccountList) throws -> Account {
        // The trash competes, or removing "GitHub" would make that name mean "GitHub Enterprise".
        let best = query.best(among: accounts.all)
        return try choose(
            from: best.filter { $0.trashedAt == nil },
            ifNone: best.isEmpty
                ? Failure.noAccountMatches.description
                : "The account that matches best is in the trash. Run 'fob restore' to bring it back, or be more exact."
        )
    }

    private func choose(from candidates: [Account], ifNone message: String) throws -> Account {
        guard let first = candidates.first else { throw Failure(Message(message), code: .noSingleMatch) }
        guard candidates.count > 1 else { return first }
        let namesakes = Dictionary(grouping: candidates, by: \.label)
        let lines = candidates.map {
            "\($0.id.short)  \($0.label)\($0.isFavorite ? " ★" : "")"
                + $0.tags.prefix(5).map { " #\($0)" }.joined()
                + (namesakes[$0.label]?.count == 1 ? "" : ", added \(TimeFormat.local($0.addedAt))")
        }
        return candidates[try choose("account", among: lines, advice: "Add a word, or use an id:")]
    }

    /// The place of the one that the user chooses, of at least one.
    package func choose(_ noun: String, among lines: [String], advice: String) throws -> Int {
        guard lines.count > 1 else { return 0 }
        let problem = "\(lines.count.counted(noun)) match."
        guard let prompter else {
            throw Failure("\(problem) \(advice)", code: .noSingleMatch, details: lines.map { Message($0) })
        }
        guard let index = try prompter.choose("\(problem) Which one?", from: lines) else {
            throw Failure("No \(noun) was chosen.", code: .noSingleMatch)
        }
        return index
    }
}
