import FobCodeList
import FobLinux
import FobText
import FobTransfer
import FobVault
import Observation

/// A preview of an import, in which the user selects what to add.
@MainActor @Observable package final class ImportReviewModel {
    package struct Row: Equatable {
        fileprivate let number: Int
        package let label: String
        package let status: String
        /// Whether the row has a check box, as new accounts and corrections do.
        package let isSelectable: Bool
        package let isSkipped: Bool
    }

    /// Skipped rows come first, because they need attention, and then those that the user can select.
    package let rows: [Row]
    /// A line that names the detected formats.
    package let formats: String
    package let summary: String
    package let warnings: [String]
    /// The tags to give the selected accounts.
    package var tags = TagInput()
    private var deselected: Set<Int>
    private let parsed: ParsedImport
    package let controller: VaultController
    private let didImport: (RecordID?) -> Void
    @ObservationIgnored private var isImporting = false

    init(_ parsed: ParsedImport, _ report: ImportReport, in workspace: WorkspaceModel) {
        let all =
            (report.rows.filter { !$0.isUnchangedDuplicate } + report.rows.filter(\.isUnchangedDuplicate))
            .map(Self.row)
        rows =
            all.filter(\.isSkipped) + all.filter { $0.isSelectable && !$0.isSkipped }
            + all.filter { !$0.isSelectable && !$0.isSkipped }
        let corrections = report.rows.filter { $0.correction != nil }
        let unlikelyCorrections = corrections.filter { !($0.correction?.isLikely ?? true) }
        deselected = Set(unlikelyCorrections.map(\.item.number))
        let formatNames = Set(parsed.sources.filter { $0.format != "unknown" }.map(\.title)).sorted()
        let formatList = formatNames.joined(separator: ", ")
        formats = plural(formatNames.count, one: "Format: \(formatList)", other: "Formats: \(formatList)")
        summary = Self.summary(of: report, correctionCount: corrections.count)
        // Only the report knows about the parts of a transfer that were imported earlier.
        let partialFailure = corrections.isEmpty ? report.parsed.partialFailure : parsed.partialFailure
        let notices = Array((parsed.warnings + report.notImportedWarnings).prefix(5))
        warnings = (notices + [partialFailure?.message].compactMap(\.self)).map(\.appText)
        self.parsed = parsed
        controller = workspace.controller
        didImport = { [weak workspace] in workspace?.showList(selecting: $0) }
    }

    package var hasChoices: Bool { rows.contains(where: \.isSelectable) }

    package var confirmLabel: String { hasChoices ? "Import" : "Done" }

    /// A text such as `58 of 60 selected`.
    package var selectionSummary: String {
        let selected = rows.count(where: isSelected).withThousandsSeparators
        return "\(selected) of \(rows.count(where: \.isSelectable).withThousandsSeparators) selected"
    }

    package var isAllSelected: Bool { deselected.isEmpty }

    package func selectAll(_ isSelected: Bool) {
        deselected = isSelected ? [] : Set(rows.filter(\.isSelectable).map(\.number))
    }

    package func isSelected(_ row: Row) -> Bool { row.isSelectable && !deselected.contains(row.number) }

    package func setSelected(_ isSelected: Bool, _ row: Row) {
        if isSelected {
            deselected.remove(row.number)
        } else if row.isSelectable {
            deselected.insert(row.number)
        }
    }

    /// Imports the selected rows. Even when nothing is new, this may raise an HOTP counter.
    package func confirm() async {
        guard !isImporting else { return }
        isImporting = true
        defer { isImporting = false }
        tags.chooseTyped(among: controller.accountIndex.tagList)
        let selected = Set(rows.filter(isSelected).map(\.number))
        let report = await controller.updateRecords("Could Not Import") {
            [parsed, deselected, tags, now = controller.clock.now] records in
            let chosen = try parsed.selecting(
                excluding: deselected, addingTags: tags.chosen, to: selected)
            return try ImportReport(applying: chosen, to: &records, at: now) { item, _ in
                selected.contains(item.number)
            }
        }
        guard let report else { return }
        didImport(report.rows.first { $0.status == .added && !$0.item.isPasskey }?.id)
        let deleteFileWarnings = report.plainFileWarnings.map { controller.toasts.addWarning("\($0)") }
        if report.count(.added) > 0 {
            controller.toasts.show(Self.toastText(for: report)) { [controller] in
                let undone: Void? = await controller.updateRecords("Could Not Undo Import") {
                    [now = controller.clock.now] in
                    report.undo(in: &$0, at: now)
                }
                guard undone != nil else { return }
                // The user must not delete the files now, because they are needed to import again.
                for id in deleteFileWarnings { controller.toasts.dismiss(id) }
                controller.toasts.show("Import undone. The imported items are in the trash")
            }
        }
        if let partialFailure = report.parsed.partialFailure {
            controller.toasts.warn(partialFailure.message)
        }
    }

    private static func summary(of report: ImportReport, correctionCount: Int) -> String {
        var counts = ["\(report.count(.added).withThousandsSeparators) new"]
        if correctionCount > 0 { counts.append("\(correctionCount.withThousandsSeparators) to correct") }
        counts.append("\(report.count(.alreadyThere).withThousandsSeparators) already in the vault")
        counts.append("\((report.count(.skipped) - correctionCount).withThousandsSeparators) skipped")
        return counts.joined(separator: ", ")
    }

    private static func toastText(for report: ImportReport) -> String {
        let count = report.count(.added)
        let number = count.withThousandsSeparators
        return switch report.rows.count(where: { $0.status == .added && $0.item.isPasskey }) {
        case 0: plural(count, one: "Imported 1 account", other: "Imported \(number) accounts")
        case count: plural(count, one: "Imported 1 passkey", other: "Imported \(number) passkeys")
        default: "Imported \(number) accounts and passkeys"
        }
    }

    private static func row(for row: ImportReport.Row) -> Row {
        let outcome =
            switch row.status {
            case _ where row.correction != nil: "Correction"
            case .added: "New"
            case .alreadyThere: "Already in the vault"
            case .skipped: "Skipped"
            }
        return Row(
            number: row.item.number, label: row.item.label,
            status: row.reason.map { "\(outcome). \($0.appText)" } ?? outcome,
            isSelectable: row.status == .added || row.correction != nil, isSkipped: row.status == .skipped)
    }
}
