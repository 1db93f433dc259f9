import FobAccounts
import FobHardware
import FobSession
import FobText
import FobVault

extension Session {
    /// The one account that `query` means. Among several, the user chooses.
    package func find(_ query: Query, among accounts: [KeyAccount]) throws -> KeyAccount {
        let best = query.best(among: accounts.matching(query), \.subject)
        guard !best.isEmpty else { throw Failure.noKeyAccountMatches }
        return best[
            try choose(
                "account", among: best.map { "\($0.id.short)  \($0.label), on \($0.key.label)" },
                advice: "Add a word, or use an id or --device:")]
    }

    package func choose(among keys: [SecurityKey]) throws -> SecurityKey {
        keys[
            try choose(
                "key", among: keys.map { "\($0.label) (\($0.reader.name))" },
                advice: "Name one with --device or --reader:")]
    }
}
