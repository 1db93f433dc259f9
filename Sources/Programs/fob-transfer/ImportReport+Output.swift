import FobTerminal
import FobText
import FobTransfer
import FobVault

extension ImportReport {
    func table(isDryRun: Bool) -> [StyledLine] {
        // Many unchanged accounts would hide the few that are new.
        let hidesUnchanged = rows.count(where: \.isUnchangedDuplicate) > 20
        let shownRows = hidesUnchanged ? rows.filter { !$0.isUnchangedDuplicate } : rows
        let cells = shownRows.map { row in
            [
                row.status.label(isDryRun: isDryRun), StyledLine(row.item.label),
                StyledLine(row.reason?.commandLineText ?? "", .dim),
            ]
        }
        let added = count(.added).withThousandsSeparators
        let alreadyThere = count(.alreadyThere).withThousandsSeparators
        let skipped = count(.skipped).withThousandsSeparators
        let totals =
            isDryRun
            ? "\(added) would be added, \(alreadyThere) already there, \(skipped) skipped. Nothing was written."
            : "\(added) added, \(alreadyThere) already there, \(skipped) skipped."
        return StyledLine.table(cells, widthLimit: 48) + [StyledLine(totals, .bold)]
    }

    func json(isDryRun: Bool, warnings: [Message]) -> JSON {
        let counts = JSON.object(Status.allCases.map { JSON.Member($0.rawValue, count($0).json) })
        return counts.adding([
            "dry_run": isDryRun, "entries": rows.map(\.json),
            "warnings": warnings.map(\.commandLineText) + parsed.missingPartWarnings,
        ])
    }
}

extension ImportReport.Status {
    fileprivate func label(isDryRun: Bool) -> StyledLine {
        switch self {
        case .added: StyledLine(isDryRun ? "would be added" : "added", .success)
        case .alreadyThere: StyledLine("already there", .dim)
        case .skipped: StyledLine("skipped", .warning)
        }
    }
}

extension ImportReport.Row {
    fileprivate var json: JSON {
        [
            "status": status.rawValue, "issuer": item.issuer, "name": item.name, "id": id?.description,
            "cause": cause?.rawValue, "reason": reason?.commandLineText, "file": source.name,
            "format": source.format, "passkey": item.isPasskey,
        ]
    }
}
