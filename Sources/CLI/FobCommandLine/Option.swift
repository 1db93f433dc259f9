/// What a shell can offer for a value.
package enum Completion: Hashable, Sendable {
    case nothing
    case files
    case words([String])
    /// The lines that one of the program's own commands prints.
    case output(ofCommand: String)
}

/// A flag, or an option that takes a value.
package struct Option: Hashable, Sendable {
    package let name: String
    let letter: Character?
    /// The name of the value in help, or `nil` for a flag.
    let valueName: String?
    let summary: String
    let completion: Completion
    let repeats: Bool

    package init(
        _ name: String, letter: Character? = nil, value valueName: String? = nil, _ summary: String,
        completion: Completion = .nothing, repeats: Bool = false
    ) {
        self.name = name
        self.letter = letter
        self.valueName = valueName
        self.summary = summary
        self.completion = completion
        self.repeats = repeats
    }

    package var flag: String { "--\(name)" }

    var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + [flag] }

    /// The option as help shows it, such as `-o, --output FILE`.
    var synopsis: String { spellings.joined(separator: ", ") + (valueName.map { " \($0)" } ?? "") }
}
