import FobAccounts
import FobCommandLine
import FobLinux
import FobText

extension Option {
    package static let json = Option("json", "Print the result as JSON")
    package static let yes = Option("yes", letter: "y", "Answer yes to confirmations")
    static let gui = Option("gui", "Ask in a window, for launchers and shortcuts")
    static let at = Option("at", value: "TIME", "Use this time instead of now")
}

extension ClosedRange<Int> {
    package static let oneOrMore = 1...Int.max
    package static let anyNumber = 0...Int.max
}

extension Context {
    /// All the operands as one query.
    package var query: Query { Query(arguments.operands.joined(separator: " ")) }

    /// The query in `text`, or else in the operands.
    ///
    /// An empty query is an error, so that an unset variable in a script cannot select an account.
    package func requiredQuery(_ text: String? = nil) throws -> Query {
        let query = text.map(Query.init) ?? query
        guard !query.isEmpty else {
            throw Failure.usage(
                "The query is empty.", advice: "Give a word of the account's name, or its ID.")
        }
        return query
    }

    package func time(_ option: Option) throws -> UnixTime? {
        guard let text = arguments[option] else { return nil }
        guard let time = TimeFormat.parse(text) else {
            throw Failure.usage(
                "\(option.flag) takes Unix seconds or ISO 8601 (2030-01-31T12:00:00Z), from 1970 to 9999.")
        }
        return time
    }

    package func number(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        guard let text = arguments[option] else { return nil }
        guard let number = Int(text.filter { $0 != "," && $0 != "_" }), range.contains(number) else {
            throw Failure.usage(
                range.upperBound == .max
                    ? "\(option.flag) takes a whole number from \(range.lowerBound) up."
                    : "\(option.flag) takes a whole number from \(range.lowerBound) to \(range.upperBound.withThousandsSeparators)."
            )
        }
        return number
    }

    package func path(_ option: Option) -> Path? { arguments[option].map(Path.init) }
}
