import FobText

/// What the user can do about a search for lucky codes that cannot start.
package enum ScanRemedy: Remedy {
    case askForFewer
    case chooseKernel(names: String)

    package var advice: String {
        switch self {
        case .askForFewer: "Ask for fewer."
        case .chooseKernel(let names): "Choose one of: \(names)."
        }
    }
}
