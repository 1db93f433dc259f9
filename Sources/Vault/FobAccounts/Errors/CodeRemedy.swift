import FobText

/// What the user can do when an account has no code that fits a request.
package enum CodeRemedy: Remedy {
    case askForShorterTime

    package var advice: String {
        switch self {
        case .askForShorterTime: "Ask for a shorter time."
        }
    }
}
