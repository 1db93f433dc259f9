import FobAccounts
import FobHardware
import FobSession
import FobText
import FobVault

extension Session {
    /// The one account that `query` means. If several match, the user chooses.
    package func find(_ query: Query, among accounts: [KeyAccount]) throws -> KeyAccount {
        var best = query.best(among: accounts.matching(query), \.subject)
        if prompter != nil { best = ranking(for: query).matches(among: best, subject: \.subject) }
        guard !best.isEmpty else { throw Failure.noKeyAccountMatches }
        let candidates = best.map { "\($0.id.short)  \($0.label), on \($0.key.label)" }
        return best[try chooseAccount(among: candidates, remedy: KeyAccountRemedy.chooseAccount)]
    }

    /// The only key, or the one that the user chooses. There must be at least one.
    package func choose(among keys: [SecurityKey]) throws -> SecurityKey {
        let index = try choose(
            among: keys.map { "\($0.label) (\($0.reader.name))" },
            ambiguity: plural(keys.count, one: "1 key matches.", other: "\(keys.count) keys match."),
            noneChosen: "No key was chosen.", remedy: KeyAccountRemedy.chooseKey)
        return keys[index]
    }
}
