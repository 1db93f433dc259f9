/// The definition of a command. Parsing, help, the man page and completions all come from these.
package struct Command: Sendable {
    /// The words after the program's name, such as `backups save`. It is empty for the program by itself.
    package let name: String
    /// The operands as help shows them, such as `QUERY CODE` or `NAME | FILE`.
    let operands: String
    let operandCount: ClosedRange<Int>
    let completion: Completion
    /// A command without a summary is hidden from help and completions.
    let summary: String?
    let details: String
    /// A list that follows the details, such as the names that an operand can be.
    let topic: Program.Topic?
    let options: [Option]
    let examples: [String]

    package init(
        _ name: String, operands: String = "", count: ClosedRange<Int> = 0...0,
        completion: Completion = .nothing,
        summary: String?, details: String = "", topic: Program.Topic? = nil, options: [Option] = [],
        examples: [String] = []
    ) {
        self.name = name
        self.operands = operands
        operandCount = count
        self.completion = completion
        self.summary = summary
        self.details = details
        self.topic = topic
        self.options = options
        self.examples = examples
    }

    var words: [String] { name.utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)) } }

    /// The name of each operand. Alternatives, such as `NAME | FILE`, are one operand.
    var operandNames: [String] {
        operands.split(separator: " ").reduce(into: []) { names, word in
            if let last = names.last, word == "|" || last.hasSuffix("|") {
                names[names.count - 1] += " \(word)"
            } else {
                names.append(String(word))
            }
        }
    }

    /// The command as help shows it, such as `code QUERY`.
    var synopsis: String { [name, operands].filter { !$0.isEmpty }.joined(separator: " ") }
}
