import FobAccounts
import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// Runs `fob qr`.
func drawQRCode(_ context: Context) throws {
    let query = try context.requiredQuery()
    let destination = try SecretOutput(context)
    let formatOfPath = destination.path.map { ["svg": "svg", "txt": "text"][$0.fileExtension] ?? "png" }
    let formatName = context.arguments[.qrFormat]?.lowercased() ?? formatOfPath ?? "text"
    guard let format = QRFormat(rawValue: formatName) else {
        throw Failure.usage("--format must be \(QRFormat.names.formattedAsList(.or)).")
    }
    let writesToTerminal = destination.path == nil && context.console.isTerminal
    if format == .png, writesToTerminal {
        throw Failure.usage("A PNG cannot be shown on a terminal. Add --output FILE.")
    }
    let account = try context.session.find(
        query, in: context.session.authenticate().vault.accountRecords().accounts)
    let link = account.uri.reveal()
    if let path = destination.path {
        try destination.write(destination.draw(link, as: format))
        try context.printResult(
            ["Drew \(account.label) in \(path)"], json: account.json.adding(["path": path.description]))
        destination.warnOfUnencryptedSecrets()
    } else if context.arguments.has(.json) {
        let svg = String(decoding: try destination.draw(link, as: .svg), as: UTF8.self)
        try context.printResult([], json: account.json.adding(["uri": link, "svg": svg]))
    } else {
        try destination.write(destination.draw(link, as: format))
        context.console.warn("This QR code holds the secret of \(account.label). Show it to nobody else.")
    }
    if account.generator.counter != nil {
        context.console.warn("Two devices with one HOTP account drift apart. Use only one of them.")
    }
}
