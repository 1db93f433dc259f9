import FobText

/// What the user can do when Fob declines to show another prompt.
package enum PromptLimitRemedy: Remedy {
    case waitForPause

    package var advice: String {
        switch self {
        case .waitForPause: "Try again later. The pause lasts at most 15 minutes."
        }
    }
}
