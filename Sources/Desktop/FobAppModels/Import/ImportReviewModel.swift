import FobLinux
import FobText
import FobTransfer
import FobVault
import Observation

/// What an import would do, shown before it is done.
@MainActor @Observable package final class ImportReviewModel {
    package struct Row: Equatable {
        fileprivate let number: Int
        package let label: String
        package let status: String
        /// Whether it is new or a correction, and so has a tick.
        package let isOptional: Bool
        package let isTrouble: Bool
    }

    /// Those that need a look come first.
    package let rows: [Row]
    /// What the files were taken for.
    package let formats: String
    package let summary: String
    package let warnings: [String]
    /// For the accounts that are ticked, with commas between them.
    package var tags = ""
    private var unticked: Set<Int>
    private let findings: ParsedImport
    private let shell: VaultController
    private let didImport: (RecordID?) -> Void
    @ObservationIgnored private var isImporting = false

    init(_ findings: ParsedImport, _ report: ImportReport, in workspace: WorkspaceModel) {
        let all =
            (report.rows.filter { !$0.isUnchangedDuplicate } + report.rows.filter(\.isUnchangedDuplicate))
            .map(Self.row)
        rows = all.filter(\.isTrouble) + all.filter { !$0.isTrouble }
        let corrections = report.rows.filter { $0.correction != nil }
        unticked = Set(corrections.filter { $0.correction?.isLikely == false }.map(\.item.number))
        formats =
            "Read as: "
            + Set(findings.sources.filter { $0.format != "unknown" }.map(\.title)).sorted().joined(
                separator: ", ")
        summary =
            "\(report.count(.added).withThousandsSeparators) new, "
            + (corrections.isEmpty ? "" : "\(corrections.count.withThousandsSeparators) to correct, ")
            + "\(report.count(.alreadyThere).withThousandsSeparators) already there, \((report.count(.skipped) - corrections.count).withThousandsSeparators) skipped"
        // The parts of a transfer that came earlier count only in the report.
        let shortfall = corrections.isEmpty ? report.parsed.partialFailure : findings.partialFailure
        warnings =
            (findings.warnings + report.notImportedWarnings).prefix(5)
            + [shortfall?.description].compactMap(\.self)
        self.findings = findings
        shell = workspace.controller
        didImport = { [weak workspace] in workspace?.show($0) }
    }

    package var hasChoices: Bool { rows.contains(where: \.isOptional) }

    package var verb: String { hasChoices ? "Import" : "Done" }

    package func isTicked(_ row: Row) -> Bool { row.isOptional && !unticked.contains(row.number) }

    package func setTicked(_ isTicked: Bool, _ row: Row) {
        if isTicked { unticked.remove(row.number) } else if row.isOptional { unticked.insert(row.number) }
    }

    /// With nothing new it may still raise a counter.
    package func confirm() async {
        guard !isImporting else { return }
        isImporting = true
        defer { isImporting = false }
        let ticked = Set(rows.filter(isTicked).map(\.number))
        let report = await shell.updateRecords("Not Imported") {
            [findings, unticked, tags, now = shell.clock.now] records in
            let chosen = try findings.selecting(
                excluding: unticked, addingTags: AccountDraft.tags(in: tags), to: ticked)
            return try ImportReport(applying: chosen, to: &records, at: now) { item, _ in
                ticked.contains(item.number)
            }
        }
        guard let report else { return }
        didImport(report.rows.first { $0.status == .added && !$0.item.isPasskey }?.id)
        if report.count(.added) > 0 {
            shell.toasts.show("Imported \(report.addedSummary)") { [shell] in
                let undone: Void? = await shell.updateRecords("Not Undone") { [now = shell.clock.now] in
                    report.undo(in: &$0, at: now)
                }
                guard undone != nil else { return }
                // The files are needed again.
                report.plainFileWarnings.forEach(shell.toasts.dismiss)
                shell.toasts.show("Import undone. What it added is in the trash")
            }
        }
        report.plainFileWarnings.map { Message($0) }.forEach(shell.toasts.warn)
        if let shortfall = report.parsed.partialFailure { shell.toasts.warn(shortfall.message) }
    }

    private static func row(for row: ImportReport.Row) -> Row {
        let word =
            row.correction != nil
            ? "Correction"
            : [.added: "New", .alreadyThere: "Already there", .skipped: "Skipped"][row.status] ?? ""
        let reason = row.cause == "in-trash" ? "It stays in your trash." : row.reason
        return Row(
            number: row.item.number, label: row.item.label, status: reason.map { "\(word). \($0)" } ?? word,
            isOptional: row.status == .added || row.correction != nil, isTrouble: row.status == .skipped)
    }
}
