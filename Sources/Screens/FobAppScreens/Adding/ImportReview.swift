import FobShell
import FobSupport
import FobTransfer
import FobVault

/// What an import would do, shown before it is done.
@MainActor package final class ImportReview {
    package struct Row: Equatable {
        package let label: String
        package let status: String
        package let isNew: Bool
        package let isTrouble: Bool
    }

    /// Those that cannot be used come first.
    package let rows: [Row]
    package let summary: String
    package let warnings: [String]
    package let verb: String
    private let findings: Findings
    private let shell: Shell
    private let didImport: (RecordID?) -> Void
    private var isImporting = false

    init(_ findings: Findings, _ report: ImportReport, in workspace: Workspace) {
        let all = (report.rows.filter { !$0.isUneventful } + report.rows.filter(\.isUneventful)).map { row in
            let status =
                [.added: "New", .alreadyThere: "Already there", .skipped: "Skipped"][row.status] ?? ""
            let reason = row.cause == "in-trash" ? "It stays in your trash." : row.reason
            return Row(
                label: row.item.label, status: reason.map { "\(status). \($0)" } ?? status,
                isNew: row.status == .added,
                isTrouble: row.status == .skipped)
        }
        rows = all.filter(\.isTrouble) + all.filter { !$0.isTrouble }
        summary =
            "\(report.count(.added).grouped) new, \(report.count(.alreadyThere).grouped) already there, \(report.count(.skipped).grouped) skipped"
        warnings = findings.warnings.prefix(5) + [report.findings.shortfall?.description].compactMap(\.self)
        verb = report.count(.added) == 0 ? "Done" : "Import"
        (self.findings, shell) = (findings, workspace.shell)
        didImport = { [weak workspace] in workspace?.show($0) }
    }

    /// With nothing new it may still raise a counter.
    package func confirm() async {
        guard !isImporting else { return }
        isImporting = true
        defer { isImporting = false }
        let report = await shell.change("Not Imported") { [findings, now = shell.clock.now] in
            try ImportReport(applying: findings, to: &$0, at: now)
        }
        guard let report else { return }
        didImport(report.rows.first { $0.status == .added && !$0.item.isPasskey }?.id)
        if report.count(.added) > 0 {
            shell.messages.say("Imported \(report.addedSummary)")
        }
        if let shortfall = report.findings.shortfall { shell.messages.warn(shortfall.description) }
    }
}
