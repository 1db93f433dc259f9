import FobAccounts
import FobCommandLine
import FobKeyAccounts
import FobLinux
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobVault

private let untag = Option(
    "untag", value: "TAG", "Remove a tag; may be repeated", completion: .tags, repeats: true)
private let noFavorite = Option("no-favorite", "Remove it from the favorites")
private let options: [Option] =
    [.issuer, .name, .note, .tag, untag, .site, .noSite, .favorite, noFavorite] + Option.parameters
/// One note or parameter for many accounts would erase notes, or make wrong codes.
private let optionsForMany: [Option] = [.issuer, .name, .tag, untag, .site, .favorite, noFavorite]

extension CommandHandler {
    static let edit = CommandHandler(
        Command(
            "edit", operands: "QUERY", count: .oneOrMore,
            summary: "Change an account's name, tags, sites, note or parameters",
            details: """
                Changing the algorithm, digits or period makes a new account and moves the old one to the trash. \
                A counter can only be raised. --all can change names, tags and favorites, and add sites.
                """,
            options: options + [.everyMatch],
            examples: [
                "fob edit '#dev' --all --tag work", "fob edit github --name work --tag office",
                "fob edit bank --site bank.example",
            ]),
        run: editAccount)
}

private func editAccount(_ context: Context) throws {
    let arguments = context.arguments
    guard options.contains(where: arguments.has) else {
        throw Failure.usage(
            "Say what to change, for example with --name or --tag.",
            advice: "Run 'fob edit --help' to see all the options.")
    }
    try arguments.requireAtMostOne(of: .favorite, noFavorite)
    if arguments.has(.everyMatch) { return try editEveryMatch(context) }
    let accountOptions = try AccountOptions(context)
    let vault: Vault
    let account: Account
    switch try findAccountToEdit(context) {
    case .onKey(let onKey, _): return try editSites(of: onKey, accountOptions, context)
    case .inVault(let inVault, let itsVault, _):
        vault = itsVault
        account = inVault
    }
    let edited = try vault.update { records in
        let existingTags = records.tags
        return try records.edit(account, at: context.clock.now) { details in
            for tags in arguments.values(of: untag).map(TagList([account]).named) {
                guard !tags.isEmpty else {
                    throw Failure(
                        "The account has no such tag.", advice: "Run 'fob show' to see its tags.")
                }
                details.tags.removeAll(where: tags.contains)
            }
            try accountOptions.apply(to: &details, existingTags: existingTags)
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

/// Of an account on a security key, only the sites can be edited, because the vault stores those.
private func findAccountToEdit(_ context: Context) throws -> FoundAccount {
    let siteOptions: [Option] = [.site, .noSite]
    let changesOnlySites = options.allSatisfy { siteOptions.contains($0) || !context.arguments.has($0) }
    if changesOnlySites { return try context.findInVaultOrOnKeys(context.requiredQuery()) }
    let (vault, account) = try context.findAccount()
    return try .inVault(account, vault, vault.accountRecords())
}

private func editSites(of account: KeyAccount, _ accountOptions: AccountOptions, _ context: Context) throws {
    let sites = try context.session.unlock().update { records in
        var sites = records.sites(of: [account.id])
        try accountOptions.apply(to: &sites)
        records.setSites(sites, of: [account.id])
        return sites
    }
    try context.printResult(
        ["Saved \(account.label)"], json: account.json(with: nil).adding(["sites": sites]))
}

private func editEveryMatch(_ context: Context) throws {
    let arguments = context.arguments
    if let option = options.first(where: { arguments.has($0) && !optionsForMany.contains($0) }) {
        throw Failure.usage(
            "\(option.flag) cannot be used with --all.", advice: "Edit each account by itself.")
    }
    let query = try context.requiredQuery()
    let accountOptions = try AccountOptions(context)
    let vault = try context.session.unlock()
    let accounts = try vault.accountRecords().accounts.active
    let matchingTags = TagList(query.filter(accounts))
    let removedTags = arguments.values(of: untag).map(matchingTags.named)
    if removedTags.contains([]), !query.filter(accounts).isEmpty {
        throw Failure("None of the accounts has that tag.", remedy: AccountRemedy.listTags)
    }
    let matches = try context.confirmEveryMatch(of: query, among: accounts) { "Change \($0)?" }
    let edited = try vault.update { records in
        let existingTags = records.tags
        return try records.edit(matches) { details in
            details.tags.removeAll(where: removedTags.joined().contains)
            try accountOptions.apply(to: &details, existingTags: existingTags)
            if arguments.has(noFavorite) { details.isFavorite = false }
        }
    }
    try context.printResult(edited.map { "Saved \($0.label)" }, json: edited.json)
}
