import FobAccounts
import FobCommandLine
import FobLinux
import FobOTP
import FobText
import FobUnicode
import FobVault

/// The options that `add` and `edit` share.
extension Option {
    package static let issuer = Option("issuer", value: "TEXT", "The site or service")
    package static let name = Option("name", value: "TEXT", "Your username at that site")
    package static let note = Option("note", value: "TEXT", "A note; '-' reads it from standard input")
    package static let tag = Option(
        "tag", value: "TAG", "Add a tag; may be repeated", completion: .tags, repeats: true)
    package static let site = Option(
        "site", value: "SITE", "Add a domain or URL where its codes are used; may be repeated", repeats: true)
    static let noSite = Option("no-site", value: "SITE", "Remove a site; may be repeated", repeats: true)
    package static let favorite = Option("favorite", "Make it a favorite, at the top of lists")

    package static let algorithm = Option(
        "algorithm", value: "NAME", "SHA1 (the default), SHA256 or SHA512",
        completion: .words(["SHA1", "SHA256", "SHA512"]))
    package static let digits = Option(
        "digits", value: "N", "The length of a code, 4 to 10; the default is 6")
    package static let period = Option(
        "period", value: "SECONDS", "How long a TOTP code lasts; the default is 30")
    package static let counter = Option("counter", value: "N", "The counter of the next HOTP code")
    package static let parameters = [algorithm, digits, period, counter]
}

/// The names, note, tags and sites that the options give.
package struct AccountOptions {
    private let arguments: Invocation
    private let note: String?
    private let addedSites: [Site]
    private let removedSites: [Site]

    package init(_ context: Context) throws {
        arguments = context.arguments
        addedSites = try arguments.values(of: .site).map(Site.init)
        removedSites = try arguments.values(of: .noSite).map(Site.init)
        guard arguments[.note] == "-" else {
            note = arguments[.note]
            return
        }
        guard arguments.operands != ["-"] else {
            throw Failure.usage("The links and the note cannot both come from standard input.")
        }
        let text = TextFile.utf8(try FileDescriptor.standardInput.readAll(limit: 1 << 20)).revealText()
        note = TextFile.lines(text.trimmed).joined(separator: "\n")
    }

    /// - Parameter existingTags: A tag that is among these keeps its spelling.
    package func apply(to details: inout AccountDetails, existingTags: TagList = TagList([])) throws {
        let tags = arguments.values(of: .tag).map { existingTags.named($0).first ?? $0.trimmed }
        guard !tags.contains("") else { throw Failure.usage("A tag cannot be empty.") }
        details.issuer = arguments[.issuer]?.trimmed ?? details.issuer
        details.name = arguments[.name]?.trimmed ?? details.name
        details.note = note ?? details.note
        details.add(tags: tags)
        try apply(to: &details.sites)
        if arguments.has(.favorite) { details.isFavorite = true }
    }

    func apply(to sites: inout [Site]) throws {
        for site in Set(removedSites) { try sites.remove(named: site) }
        sites = Set(sites + addedSites).sorted()
    }
}

extension Context {
    /// An option that does not apply to the account's type is an error, though a link's extra parameter is ignored.
    package func applyParameterOptions(to parameters: inout GeneratorParameters) throws {
        let kind = parameters.kind
        let applicable: [Option] =
            kind.isStandard ? [.algorithm, .digits, kind == .totp ? .period : .counter] : []
        if let option = Option.parameters.first(where: { arguments.has($0) && !applicable.contains($0) }) {
            throw Failure.usage(
                "\(option.flag) does not apply to the type \(kind.rawValue).", advice: "Leave it out.")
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
            // Making a generator checks the parameters together.
            if kind.isStandard { _ = try parameters.generator(secret: .random()) }
        } catch {
            throw Failure.usage(Message(error.description))
        }
    }
}
