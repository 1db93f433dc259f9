import FobAccounts
import FobCommandLine
import FobPrompts
import FobSession
import FobText
import FobVault

extension Option {
    static let everyMatch = Option("all", "Apply to every account that matches, after one confirmation")
}

extension Context {
    /// Every account that the query matches, once the user has seen the list and agreed.
    ///
    /// - Parameter question: Makes the question from a count such as `3 accounts`.
    func confirmEveryMatch(of query: Query, among accounts: [Account], question: (String) -> String) throws
        -> [Account]
    {
        let matches = query.filter(accounts)
        guard !matches.isEmpty else { throw Failure.noAccountMatches }
        if !arguments.has(.yes) {
            for account in matches { session.prompter?.tell("  \(account.label)") }
        }
        try confirm(question(accountCount(matches.count)))
        return matches
    }
}
