import FobPrompts
import FobSession
import FobText

extension Session {
    /// The index of the candidate that the user chooses. If there is only one, nobody is asked.
    ///
    /// - Parameters:
    ///   - candidates: A line that describes each. There must be at least one.
    ///   - ambiguity: A sentence such as "3 accounts match."
    ///   - noneChosen: A sentence such as "No account was chosen."
    ///   - remedy: How to be more exact, for when there is nobody to ask. The candidates are listed after it.
    package func choose(
        among candidates: [String], ambiguity: String, noneChosen: Message, remedy: (any Remedy)?
    ) throws -> Int {
        guard candidates.count > 1 else { return 0 }
        guard let prompter else {
            throw Failure(
                Message(ambiguity), code: .severalMatch, remedy: remedy,
                details: candidates.map { Message($0) })
        }
        guard let index = try prompter.choose("\(ambiguity) Which one?", from: candidates) else {
            throw Failure(noneChosen, code: .noneChosen)
        }
        return index
    }

    /// ``choose(among:ambiguity:noneChosen:remedy:)`` for accounts.
    package func chooseAccount(among candidates: [String], remedy: (any Remedy)? = AccountRemedy.narrowQuery)
        throws -> Int
    {
        let count = candidates.count
        return try choose(
            among: candidates,
            ambiguity: plural(
                count, one: "1 account matches.", other: "\(count.withThousandsSeparators) accounts match."),
            noneChosen: "No account was chosen.", remedy: remedy)
    }

    /// ``choose(among:ambiguity:noneChosen:remedy:)`` for passkeys.
    package func choosePasskey(among candidates: [String], remedy: (any Remedy)? = AccountRemedy.narrowQuery)
        throws -> Int
    {
        let count = candidates.count
        return try choose(
            among: candidates,
            ambiguity: plural(
                count, one: "1 passkey matches.", other: "\(count.withThousandsSeparators) passkeys match."),
            noneChosen: "No passkey was chosen.", remedy: remedy)
    }
}
