import FobAccounts
import FobLinux
import FobTerminal
import FobVault

// The parts that all tables of accounts share.

extension Context {
    /// A terminal gets a table that fits it. A pipe gets every name whole.
    ///
    /// - Parameter fixedColumns: The number of columns before the names, which are never cut.
    func accountTable(_ rows: [[StyledLine]], fixedColumns: Int) -> [StyledLine] {
        guard console.isTerminal, let terminal else { return StyledLine.table(rows, widthLimit: 64) }
        return StyledLine.table(rows, fitting: terminal.size.columns, fixedColumns: fixedColumns)
    }
}

/// The first cells of a row in a list: the ID, the code, and the time left or the reason that there is no code.
func codeCells(id: RecordID, code: Code?, noCodeReason: String, at time: UnixTime, isGrouped: Bool)
    -> [StyledLine]
{
    [
        StyledLine(id.short, .dim),
        code.map { StyledLine(isGrouped ? Code.grouped($0.text) : $0.text, .bold) } ?? StyledLine("-", .dim),
        StyledLine(code?.expiresAt.map { "\($0 - time)s" } ?? noCodeReason, .dim),
    ]
}

extension Account {
    /// The issuer, name and tags. They go last in a row, so that right-to-left text cannot reorder a code.
    var nameCells: [StyledLine] {
        [
            StyledLine(self.issuer) + StyledLine(self.isFavorite ? " ★" : "", .warning),
            StyledLine(self.name),
            StyledLine(self.tags.map { "#\($0)" }.joined(separator: " "), .dim),
        ]
    }
}
