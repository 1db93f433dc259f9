import FobTerminal
import FobText
import FobVault

extension BackupCodeRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .putOneOnEachLine: "Put each code on a line of its own, with nothing else, and add --exact."
        case .removeLineOrAddSeparately: "Remove that line. If every line is a code, add --exact."
        case .replaceOldCodes: "Add --replace to remove the old ones."
        case .addCodes: "Run 'fob backup-codes add QUERY' to store the site's list."
        case .getNewCodes: "Get them from the site, and run 'fob backup-codes add QUERY --replace'."
        case .chooseUsedCode: "Run 'fob backup-codes list QUERY' to see which are used."
        }
    }
}
