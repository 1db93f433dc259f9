import FobCommandLine
import FobLinux
import FobOTP
import FobText
import FobUnicode
import FobVault

/// The options that `add` and `edit` share.
extension Option {
    package static let issuer = Option("issuer", value: "TEXT", "The site or service")
    package static let name = Option("name", value: "TEXT", "Your name there")
    package static let note = Option("note", value: "TEXT", "A note; '-' reads it from standard input")
    package static let tag = Option("tag", value: "TAG", "Add a tag; may be repeated", repeats: true)
    package static let favorite = Option("favorite", "Keep it at the top of lists")

    package static let algorithm = Option(
        "algorithm", value: "NAME", "SHA1 (the default), SHA256 or SHA512",
        completion: .words(["SHA1", "SHA256", "SHA512"]))
    package static let digits = Option("digits", value: "N", "4 to 10; the default is 6")
    package static let period = Option(
        "period", value: "SECONDS", "How long a TOTP code lasts; the default is 30")
    package static let counter = Option("counter", value: "N", "The counter that the next HOTP code uses")
    package static let parameters = [algorithm, digits, period, counter]
}

/// The names, note and tags that the options give.
package struct AccountOptions {
    private let arguments: Invocation
    private let note: String?

    package init(_ context: Context) throws {
        arguments = context.arguments
        guard arguments[.note] == "-" else {
            note = arguments[.note]
            return
        }
        guard arguments.operands != ["-"] else {
            throw Failure.usage("Standard input can give the links or the note, not both.")
        }
        let text = TextFile.utf8(try FileDescriptor.standardInput.readAll(limit: 1 << 20)).revealText()
        note = TextFile.lines(text.trimmed).joined(separator: "\n")
    }

    package func apply(to entry: inout AccountDetails) throws {
        let tags = arguments.values(of: .tag).map(\.trimmed)
        guard !tags.contains("") else { throw Failure.usage("A tag cannot be empty.") }
        entry.issuer = arguments[.issuer]?.trimmed ?? entry.issuer
        entry.name = arguments[.name]?.trimmed ?? entry.name
        entry.note = note ?? entry.note
        for tag in tags where !entry.tags.contains(where: { $0.searchFolded == tag.searchFolded }) {
            entry.tags.append(tag)
        }
        if arguments.has(.favorite) { entry.isFavorite = true }
    }
}

extension Context {
    /// Unlike a link's, a typed parameter that does not suit the type is a mistake worth reporting.
    package func applyParameterOptions(to parameters: inout GeneratorParameters) throws {
        let kind = parameters.kind
        let suitable: [Option] =
            kind.isStandard ? [.algorithm, .digits, kind == .totp ? .period : .counter] : []
        if let option = Option.parameters.first(where: { arguments.has($0) && !suitable.contains($0) }) {
            throw Failure.usage("\(option.flag) does not apply to the type \(kind.rawValue). Leave it out.")
        }
        do {
            let given = try GeneratorParameters(
                kind: kind, algorithm: arguments[.algorithm], digits: arguments[.digits],
                period: arguments[.period],
                counter: arguments[.counter])
            parameters.algorithm = given.algorithm ?? parameters.algorithm
            parameters.digits = given.digits ?? parameters.digits
            parameters.period = given.period ?? parameters.period
            parameters.counter = given.counter ?? parameters.counter
            if kind.isStandard { _ = try parameters.generator(secret: .random()) }
        } catch {
            throw Failure.usage(Message(error.description))
        }
    }
}
