import FobAccounts
import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

func drawQRCode(_ context: Context) throws {
    let (query, destination) = try (context.requiredQuery(), SecretOutput(context))
    let name =
        context.arguments[.qrFormat]?.lowercased()
        ?? destination.path.map { ["svg": "svg", "txt": "text"][$0.fileExtension] ?? "png" }
    guard let format = QRFormat(rawValue: name ?? "text") else {
        throw Failure.usage("--format must be \(QRFormat.names.formattedAsList("or")).")
    }
    guard format != .png || destination.path != nil || !context.console.isTerminal else {
        throw Failure.usage("A PNG cannot be shown on a terminal. Add --output FILE.")
    }
    let account = try context.session.find(
        query, in: context.session.authenticate().vault.accountRecords().accounts)
    let link = account.uri.reveal()
    if let path = destination.path {
        try destination.write(destination.draw(link, as: format))
        try context.printResult(
            ["Drew \(account.label) in \(path)"], json: account.json.adding(["path": path.description]))
        destination.warnOfPlainSecrets()
    } else if context.arguments.has(.json) {
        let svg = String(decoding: try destination.draw(link, as: .svg), as: UTF8.self)
        try context.printResult([], json: account.json.adding(["uri": link, "svg": svg]))
    } else {
        try destination.write(destination.draw(link, as: format))
        context.console.warn("This code holds the secret of \(account.label). Show it to nobody else.")
    }
    if account.generator.counter != nil {
        context.console.warn("Two devices with one HOTP account drift apart. Use only one of them.")
    }
}
