import FobAccounts
import FobCommandLine
import FobCommands
import FobLinux
import FobMaintenance
import FobOTP
import FobPrompts
import FobQR
import FobSession
import FobText
import FobTransfer
import FobVault

func export(_ context: Context) throws {
    let arguments = context.arguments
    guard
        let format = ExportFormat(
            rawValue: arguments[.exportFormat]?.lowercased() ?? (arguments.has(.json) ? "json" : ""))
    else {
        throw Failure.usage("Choose a format: --format \(ExportFormat.names.formattedAsList("or")).")
    }
    guard format == .aegis || !arguments.has(.passwordFile) else {
        throw Failure.usage("Only --format aegis can be encrypted. Use that, or 'fob backups save'.")
    }
    let (since, destination) = try (context.time(.since) ?? 0, SecretOutput(context))

    let vault = try context.session.authenticate().vault
    let records = try vault.recordsToExport()
    let list = records.accounts
    let entries = context.query.filter(list.active).filter { $0.addedAt >= since }.map(
        records.detailsWithIcon)
    let passkeys =
        format == .cxf ? context.query.filter(records.passkeys).filter { $0.addedAt ?? 0 >= since } : []
    let isEmpty = entries.isEmpty && passkeys.isEmpty
    if format != .cxf, context.query.isEmpty {
        records.passkeysNotExportedWarning.map { Message($0) }.map(context.console.warn)
    }
    guard !isEmpty || context.query.isEmpty else { throw Failure.noAccountMatches }
    guard !isEmpty || destination.path == nil && format == .json else {
        throw Failure("There is no account to export. Nothing was written.", code: .noSingleMatch)
    }
    if context.query.isEmpty, since == 0, !list.trashed.isEmpty {
        context.console.inform("The trash, with \(list.trashed.count.counted("account")), is not exported.")
    }

    switch format {
    case .json: try destination.deliver(.json(entries))
    case .uris: try destination.deliver(.links(entries)) { $0.split(separator: "\n").map(String.init).json }
    case .html:
        try destination.deliver(.sheet(entries, at: context.clock.now) { QRCode($0)?.svg }) { ["html": $0] }
    case .cxf:
        try destination.deliver(.credentialExchange(entries, passkeys: passkeys, at: context.clock.now))
    case .google: try destination.deliver(.googleTransfer(entries, length: destination.linkLength))
    case .aegis:
        let password = try aegisPassword(context)
        try destination.deliver(.aegis(entries, password: password), isEncrypted: password != nil)
    }
    if let notice = list.unreadableNotice { throw Failure(Message(notice), code: .doneInPart) }
}

private func aegisPassword(_ context: Context) throws -> Secret? {
    if let password = try context.path(.passwordFile)?.readPassword() {
        guard !password.isEmpty else {
            throw Failure("The password cannot be empty. Put it on the file's first line.")
        }
        return password
    }
    guard let prompter = context.session.prompter,
        try context.arguments.has(.yes)
            || prompter.confirm("Encrypt the export with a password?", byDefault: true)
    else { return nil }
    return try prompter.askNew("password for the export")
}
