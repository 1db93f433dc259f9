import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobTransfer
import FobVault

func importFiles(_ context: Context) throws {
    let contents = try read(context).parsed
    let (isDryRun, now) = (context.arguments.has(.dryRun), context.clock.now)
    let takesLikely = context.arguments.has(.yes)
    let report: ImportReport
    if isDryRun || !contents.hasAnythingUsable {
        let needsVault = !context.session.store.isNew && contents.hasAnythingUsable
        var records = try needsVault ? context.session.unlock().records() : Records()
        report = try ImportReport(applying: contents, to: &records, at: now) { takesLikely && $1.isLikely }
    } else {
        let vault = try context.unlockOrCreate(beforePrinting: contents.sources.flatMap(\.items).count)
        let accepted = try takesLikely ? [] : askForCorrections(in: contents, of: vault, context)
        report = try vault.update {
            try ImportReport(applying: contents, to: &$0, at: now) {
                takesLikely && $1.isLikely || accepted.contains($0.number)
            }
        }
    }
    let offered = report.rows.filter { $0.status == .skipped }.compactMap(\.correction)
    let warnings =
        contents.warnings + report.notImportedWarnings + (isDryRun ? [] : report.plainFileWarnings)
        + (offered.isEmpty ? [] : [correctionAdvice(for: offered)])

    let counts = JSON.object(
        ImportReport.Status.allCases.map { JSON.Member($0.rawValue, report.count($0).json) })
    try context.printResult(
        table(of: report, isDryRun: isDryRun),
        json: counts.adding([
            "dry_run": isDryRun, "entries": report.rows.map(json),
            "warnings": warnings + report.parsed.missingPartWarnings,
        ]))
    for source in contents.sources where source.items.isEmpty {
        context.console.warn("\(source.name) holds no one-time codes or passkeys.")
    }
    for warning in warnings { context.console.warn(Message(warning)) }
    if let shortfall = report.parsed.partialFailure { throw shortfall }
}

/// The numbers of the items whose corrections the user wants.
private func askForCorrections(in contents: ParsedImport, of vault: Vault, _ context: Context) throws -> Set<
    Int
> {
    guard let prompter = context.session.prompter else { return [] }
    var records = try vault.records()
    let rows = try ImportReport(applying: contents, to: &records, at: context.clock.now).rows
    let accepted = try rows.filter { row in
        guard let correction = row.correction else { return false }
        prompter.tell(Message(correction.summary))
        return try prompter.confirm("Correct it?", byDefault: correction.isLikely)
    }
    return Set(accepted.map(\.item.number))
}

private func correctionAdvice(for offered: [Correction]) -> String {
    offered.contains(where: \.isLikely)
        ? "To correct the vault from the file, import it again with --yes. Each account as it was goes to the trash."
        : "If the site refuses the vault's codes, correct them by importing the file again in a terminal."
}

private func read(_ context: Context) throws -> Import {
    let arguments = context.arguments
    guard !arguments.operands.isEmpty || [.screen, .camera, .clipboard].contains(where: arguments.has) else {
        throw Failure.usage("Say what to import: fob import FILE")
    }
    var contents = try Import(tools: context.importTools(), format: arguments[.importFormat])
    if arguments.has(.screen) { try contents.read(scanned: context.scanScreen(), from: "The screen") }
    if arguments.has(.camera) {
        try contents.read(scanned: DialogRequest.scanWithCamera(), from: "The camera")
    }
    if arguments.has(.clipboard) {
        try contents.read(ImportFile(name: "The clipboard", bytes: context.clipboardContents().revealBytes()))
    }
    for operand in arguments.operands {
        if operand == "-" {
            try contents.read(
                ImportFile(
                    name: "The input",
                    bytes: context.readSecretInput("Links", limit: ImportFile.sizeLimit).revealBytes()))
        } else if OTPLink.hasKnownScheme(operand) {
            try contents.read(ImportFile(name: "The link", bytes: Array(operand.utf8)))
        } else {
            try contents.read(Path(operand))
        }
    }
    return contents
}

private func table(of report: ImportReport, isDryRun: Bool) -> [StyledLine] {
    let statuses: [ImportReport.Status: StyledLine] = [
        .added: StyledLine(isDryRun ? "would be added" : "added", .success),
        .alreadyThere: StyledLine("already there", .dim),
        .skipped: StyledLine("skipped", .warning),
    ]
    // A few new accounts must not drown among hundreds.
    let isLong = report.rows.count(where: \.isUnchangedDuplicate) > 20
    let rows = report.rows.filter { !isLong || !$0.isUnchangedDuplicate }.map {
        [statuses[$0.status] ?? "", StyledLine($0.item.label), StyledLine($0.reason ?? "", .dim)]
    }
    let totals = ImportReport.Status.allCases.map {
        "\(report.count($0).withThousandsSeparators) \(statuses[$0]?.rendered(styled: false) ?? "")"
    }
    return StyledLine.table(rows, widthLimit: 48) + [
        StyledLine(totals.joined(separator: ", ") + (isDryRun ? ". Nothing was written." : "."), .bold)
    ]
}

private func json(of row: ImportReport.Row) -> JSON {
    [
        "status": row.status.rawValue, "issuer": row.item.issuer, "name": row.item.name,
        "id": row.id?.description,
        "cause": row.cause, "reason": row.reason, "file": row.source.name, "format": row.source.format,
        "passkey": row.item.isPasskey,
    ]
}
