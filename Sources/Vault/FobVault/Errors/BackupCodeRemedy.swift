import FobText

/// What the user can do when backup codes cannot be read, stored or used.
package enum BackupCodeRemedy: Remedy {
    case putOneOnEachLine
    case removeLineOrAddSeparately
    case replaceOldCodes
    case addCodes
    case getNewCodes
    case chooseUsedCode

    package var advice: String {
        switch self {
        case .putOneOnEachLine: "Put each code on a line of its own, without spaces or other text."
        case .removeLineOrAddSeparately: "Remove that line. If it is a code, add it by itself afterward."
        case .replaceOldCodes: "Replace the old codes instead."
        case .chooseUsedCode: "Choose a code that is used."
        case .addCodes: "Get them from the site's security settings, and add them."
        case .getNewCodes: "Get new ones from the site's security settings, and replace these."
        }
    }
}
