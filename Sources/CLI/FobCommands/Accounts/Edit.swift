import FobAccounts
import FobCommandLine
import FobLinux
import FobOTP
import FobTerminal
import FobText
import FobUnicode
import FobVault

private let untag = Option("untag", value: "TAG", "Remove a tag; may be repeated", repeats: true)
private let noFavorite = Option("no-favorite", "Remove it from the favorites")
private let options: [Option] =
    [.issuer, .name, .note, .tag, untag, .favorite, noFavorite] + Option.parameters

extension CommandHandler {
    static let edit = CommandHandler(
        Command(
            "edit", operands: "QUERY", count: .oneOrMore,
            summary: "Change an account's name, tags, note or parameters",
            details: """
                Changing the algorithm, digits or period makes a new account and moves the old one to the trash. \
                A counter can only be raised.
                """,
            options: options,
            examples: ["fob edit github --name work --tag office", "fob edit bank --note - < codes.txt"])
    ) { context in
        let arguments = context.arguments
        guard options.contains(where: arguments.has) else {
            throw Failure.usage(
                "Say what to change, for example with --name or --tag.",
                advice: "Run 'fob edit --help' to see all the options.")
        }
        try arguments.requireAtMostOne(of: .favorite, noFavorite)
        let accountOptions = try AccountOptions(context)
        let (vault, account) = try context.findAccount()
        let edited = try vault.update { records in
            try records.edit(account, at: context.clock.now) { details in
                for tag in arguments.values(of: untag).map(\.trimmed.searchFolded) {
                    guard details.tags.contains(where: { $0.searchFolded == tag }) else {
                        throw Failure(
                            "The account has no such tag.", advice: "Run 'fob show' to see its tags.")
                    }
                    details.tags.removeAll { $0.searchFolded == tag }
                }
                try accountOptions.apply(to: &details)
                if arguments.has(noFavorite) { details.isFavorite = false }
                var parameters = GeneratorParameters(details.generator)
                try context.applyParameterOptions(to: &parameters)
                details.generator = try parameters.generator(secret: details.generator.secret)
            }
        }
        if !edited.ids.contains(account.id) {
            context.console.inform("The previous version of the account is in the trash.")
        }
        try context.printResult(["Saved \(edited.label)"], json: edited.json)
    }
}
