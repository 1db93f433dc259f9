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

/// Runs `fob import`.
func importFiles(_ context: Context) throws {
    if try importIconPack(context) { return }
    let parsed = try readInputs(context)
    let isDryRun = context.arguments.has(.dryRun)
    let report = try isDryRun || !parsed.hasAnythingUsable ? preview(parsed, context) : apply(parsed, context)

    var warnings = parsed.warnings + report.notImportedWarnings
    if !isDryRun { warnings += report.plainFileWarnings.map { Message($0) } }
    let declinedCorrections = report.rows.filter { $0.status == .skipped }.compactMap(\.correction)
    if !declinedCorrections.isEmpty { warnings.append(advice(on: declinedCorrections)) }

    try context.printResult(
        report.table(isDryRun: isDryRun), json: report.json(isDryRun: isDryRun, warnings: warnings))
    for source in parsed.sources where source.items.isEmpty {
        context.console.warn("\(source.name) holds no one-time codes or passkeys.")
    }
    for warning in warnings { context.console.warn(warning) }
    if let failure = report.parsed.partialFailure { throw failure }
}

private func readInputs(_ context: Context) throws -> ParsedImport {
    let arguments = context.arguments
    guard !arguments.operands.isEmpty || [.screen, .camera, .clipboard].contains(where: arguments.has) else {
        throw Failure.usage("Say what to import, as in 'fob import FILE'.")
    }
    var importer = try Import(tools: context.importTools(), format: arguments[.importFormat])
    if arguments.has(.screen) { try importer.read(scanned: context.scanScreen(), from: "The screen") }
    if arguments.has(.camera) {
        try importer.read(scanned: DialogRequest.scanWithCamera(), from: "The camera")
    }
    if arguments.has(.clipboard) {
        try importer.read(ImportFile(name: "The clipboard", bytes: context.clipboardContents().revealBytes()))
    }
    for operand in arguments.operands {
        if operand == "-" {
            let input = try context.readSecretInput("Links", limit: ImportFile.sizeLimit)
            try importer.read(ImportFile(name: "The input", bytes: input.revealBytes()))
        } else if OTPLink.hasKnownScheme(operand) {
            try importer.read(ImportFile(name: "The link", bytes: Array(operand.utf8)))
        } else {
            try importer.read(Path(operand))
        }
    }
    return importer.parsed
}

/// Reports what the import would do, without writing anything or creating a vault.
private func preview(_ parsed: ParsedImport, _ context: Context) throws -> ImportReport {
    let now = context.clock.now
    let needsVault = !context.session.store.isNew && parsed.hasAnythingUsable
    var records = try needsVault ? context.session.unlock().records() : Records()
    return try ImportReport(applying: parsed, to: &records, at: now) { _, correction in
        context.arguments.has(.yes) && correction.isLikely
    }
}

private func apply(_ parsed: ParsedImport, _ context: Context) throws -> ImportReport {
    let now = context.clock.now
    let vault = try context.unlockOrCreate(beforePrinting: parsed.sources.flatMap(\.items).count)
    let acceptsLikelyCorrections = context.arguments.has(.yes)
    let acceptedNumbers =
        try acceptsLikelyCorrections ? [] : askForCorrections(in: parsed, of: vault, context)
    return try vault.update { records in
        try ImportReport(applying: parsed, to: &records, at: now) { item, correction in
            acceptsLikelyCorrections ? correction.isLikely : acceptedNumbers.contains(item.number)
        }
    }
}

/// Returns the numbers of the items whose corrections the user accepts.
private func askForCorrections(in parsed: ParsedImport, of vault: Vault, _ context: Context) throws -> Set<
    Int
> {
    guard let prompter = context.session.prompter else { return [] }
    var records = try vault.records()
    var acceptedNumbers: Set<Int> = []
    for row in try ImportReport(applying: parsed, to: &records, at: context.clock.now).rows {
        guard let correction = row.correction else { continue }
        prompter.tell(correction.summary)
        if try prompter.confirm("Correct it?", byDefault: correction.isLikely) {
            acceptedNumbers.insert(row.item.number)
        }
    }
    return acceptedNumbers
}

private func advice(on corrections: [Correction]) -> Message {
    corrections.contains(where: \.isLikely)
        ? "To correct the vault from the file, import it again with --yes. The old version of each account goes to the trash."
        : "If the site refuses the vault's codes, correct them by importing the file again in a terminal."
}
