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
        package let isSelectable: Bool
        package let isSkipped: Bool
    }

    /// Those that need a look come first.
    package let rows: [Row]
    /// What the files were taken for.
    package let formats: String
    package let summary: String
    package let warnings: [String]
    /// For the accounts that are ticked, with commas between them.
    package var tags = ""
    private var deselected: Set<Int>
    private let parsed: ParsedImport
    private let controller: VaultController
    private let didImport: (RecordID?) -> Void
    @ObservationIgnored private var isImporting = false

    init(_ parsed: ParsedImport, _ report: ImportReport, in workspace: WorkspaceModel) {
        let all =
            (report.rows.filter { !$0.isUnchangedDuplicate } + report.rows.filter(\.isUnchangedDuplicate))
            .map(Self.row)
        rows = all.filter(\.isSkipped) + all.filter { !$0.isSkipped }
        let corrections = report.rows.filter { $0.correction != nil }
        deselected = Set(corrections.filter { $0.correction?.isLikely == false }.map(\.item.number))
        formats =
            "Read as: "
            + Set(parsed.sources.filter { $0.format != "unknown" }.map(\.title)).sorted().joined(
                separator: ", ")
        summary =
            "\(report.count(.added).withThousandsSeparators) new, "
            + (corrections.isEmpty ? "" : "\(corrections.count.withThousandsSeparators) to correct, ")
            + "\(report.count(.alreadyThere).withThousandsSeparators) already there, \((report.count(.skipped) - corrections.count).withThousandsSeparators) skipped"
        // The parts of a transfer that came earlier count only in the report.
        let partialFailure = corrections.isEmpty ? report.parsed.partialFailure : parsed.partialFailure
        warnings =
            (parsed.warnings + report.notImportedWarnings).prefix(5)
            + [partialFailure?.description].compactMap(\.self)
        self.parsed = parsed
        controller = workspace.controller
        didImport = { [weak workspace] in workspace?.show($0) }
    }

    package var hasChoices: Bool { rows.contains(where: \.isSelectable) }

    package var confirmLabel: String { hasChoices ? "Import" : "Done" }

    package func isSelected(_ row: Row) -> Bool { row.isSelectable && !deselected.contains(row.number) }

    package func setSelected(_ isSelected: Bool, _ row: Row) {
        if isSelected {
            deselected.remove(row.number)
        } else if row.isSelectable {
            deselected.insert(row.number)
        }
    }

    /// With nothing new it may still raise a counter.
    package func confirm() async {
        guard !isImporting else { return }
        isImporting = true
        defer { isImporting = false }
        let selected = Set(rows.filter(isSelected).map(\.number))
        let report = await controller.updateRecords("Not Imported") {
            [parsed, deselected, tags, now = controller.clock.now] records in
            let chosen = try parsed.selecting(
                excluding: deselected, addingTags: AccountDraft.tags(in: tags), to: selected)
            return try ImportReport(applying: chosen, to: &records, at: now) { item, _ in
                selected.contains(item.number)
            }
        }
        guard let report else { return }
        didImport(report.rows.first { $0.status == .added && !$0.item.isPasskey }?.id)
        if report.count(.added) > 0 {
            controller.toasts.show("Imported \(report.addedSummary)") { [controller] in
                let undone: Void? = await controller.updateRecords("Not Undone") {
                    [now = controller.clock.now] in
                    report.undo(in: &$0, at: now)
                }
                guard undone != nil else { return }
                // The files are needed again.
                report.plainFileWarnings.forEach(controller.toasts.dismiss)
                controller.toasts.show("Import undone. What it added is in the trash")
            }
        }
        report.plainFileWarnings.map { Message($0) }.forEach(controller.toasts.warn)
        if let partialFailure = report.parsed.partialFailure {
            controller.toasts.warn(partialFailure.message)
        }
    }

    private static func row(for row: ImportReport.Row) -> Row {
        let word =
            row.correction != nil
            ? "Correction"
            : [.added: "New", .alreadyThere: "Already there", .skipped: "Skipped"][row.status] ?? ""
        let reason = row.cause == "in-trash" ? "It stays in your trash." : row.reason
        return Row(
            number: row.item.number, label: row.item.label, status: reason.map { "\(word). \($0)" } ?? word,
            isSelectable: row.status == .added || row.correction != nil, isSkipped: row.status == .skipped)
    }
}
