import FobText

/// What the user can do when Fob cannot ask a question or read a password.
package enum PromptRemedy: Remedy {
    case useDesktop
    case giveFilePath

    package var advice: String {
        switch self {
        case .useDesktop: "Run this from your desktop."
        case .giveFilePath: "Give the path of a file."
        }
    }
}
