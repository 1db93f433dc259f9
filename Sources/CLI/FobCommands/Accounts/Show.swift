import FobAccounts
import FobCommandLine
import FobLinux
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobUnicode
import FobVault

private let secret = Option("secret", "Print only its secret")
private let uri = Option("uri", "Print only its otpauth link, which contains the secret")

extension CommandHandler {
    static let show = CommandHandler(
        Command(
            "show", operands: "QUERY", count: .oneOrMore, summary: "Show an account's details",
            options: [secret, uri])
    ) { context in
        let arguments = context.arguments
        try arguments.requireAtMostOne(of: secret, uri)
        let query = try context.requiredQuery()
        // Revealing a secret needs the passphrase, even if the vault is unlocked.
        let revealsSecret = arguments.has(secret) || arguments.has(uri)
        let vault = try revealsSecret ? context.session.authenticate().vault : context.session.unlock()
        let account = try context.find(query, in: vault)
        if arguments.has(secret) {
            let text = account.generator.kind.reveal(account.generator.secret)
            try context.printResult([StyledLine(text)], json: account.details.revealSecrets(in: account.json))
        } else if arguments.has(uri) {
            let link = account.uri.reveal()
            try context.printResult([StyledLine(link)], json: account.json.adding(["uri": link]))
        } else {
            try context.printResult(details(of: account), json: account.json.adding(["note": account.note]))
            if context.console.isTerminal, BackupCodesInNote(account.note) != nil {
                context.console.inform(
                    "The note seems to have backup codes. To protect them, run 'fob backup-codes add \(account.id.short) --from-note'."
                )
            }
        }
    }
}

private func details(of account: Account) -> [StyledLine] {
    let generator = account.generator
    let rows: KeyValuePairs<String, String?> = [
        "Issuer": account.issuer, "Name": account.name, "Type": generator.kind.rawValue,
        "Algorithm": generator.algorithm.rawValue, "Digits": String(generator.digits),
        "Period": generator.period.map { "\($0) s" }, "Counter": generator.counter.map(String.init),
        "Tags": account.tags.joined(separator: ", "), "Favorite": account.isFavorite ? "yes" : nil,
        "Backup codes": account.backupCodeCount.total > 0 ? account.backupCodeCount.summary : nil,
        "Added": TimeFormat.local(account.addedAt), "ID": account.id.description,
    ]
    let fields = rows.compactMap { title, value -> [StyledLine]? in
        guard let value, !value.isEmpty else { return nil }
        return [StyledLine(title, .dim), StyledLine(value)]
    }
    let noteLines = account.note.isEmpty ? [] : TextFile.lines(account.note)
    let sites = titled("Sites", account.sites.map(\.description))
    return StyledLine.table(fields + sites + titled("Note", noteLines))
}

/// A row for each line, with the title beside the first.
private func titled(_ title: String, _ lines: [String]) -> [[StyledLine]] {
    lines.enumerated().map { index, line in [StyledLine(index == 0 ? title : "", .dim), StyledLine(line)] }
}
