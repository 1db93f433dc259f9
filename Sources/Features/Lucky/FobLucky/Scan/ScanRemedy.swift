import FobText

/// What the user can do about a search for lucky codes that cannot start.
package enum ScanRemedy: Remedy {
    case askForFewer

    package var advice: String {
        switch self {
        case .askForFewer: "Ask for fewer."
        }
    }
}
