import FobAccounts
import FobCommandLine
import FobLinux
import FobOTP
import FobTerminal
import FobText
import FobUnicode
import FobVault

private let untag = Option("untag", value: "TAG", "Remove a tag; may be repeated", repeats: true)
private let noFavorite = Option("no-favorite", "Stop keeping it at the top")
private let options: [Option] =
    [.issuer, .name, .note, .tag, untag, .favorite, noFavorite] + Option.parameters

extension CommandHandler {
    static let edit = CommandHandler(
        Command(
            "edit", operands: "QUERY", count: .oneOrMore, summary: "Rename, tag or annotate an account",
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
                "Say what to change, with --name or --tag for example. 'fob edit --help' has the rest.")
        }
        try arguments.requireAtMostOne(of: .favorite, noFavorite)
        let description = try AccountOptions(context)
        let (vault, account) = try context.findAccount()
        let edited = try vault.update { records in
            try records.edit(account, at: context.clock.now) { entry in
                for tag in arguments.values(of: untag).map(\.trimmed.searchFolded) {
                    guard entry.tags.contains(where: { $0.searchFolded == tag }) else {
                        throw Failure("The account has no such tag. 'fob show' lists its tags.")
                    }
                    entry.tags.removeAll { $0.searchFolded == tag }
                }
                try description.apply(to: &entry)
                if arguments.has(noFavorite) { entry.isFavorite = false }
                var parameters = GeneratorParameters(entry.generator)
                try context.applyParameterOptions(to: &parameters)
                entry.generator = try parameters.generator(secret: entry.generator.secret)
            }
        }
        if !edited.ids.contains(account.id) {
            context.console.inform("The account as it was is in the trash.")
        }
        try context.printResult(["Saved \(edited.label)"], json: edited.json)
    }
}
