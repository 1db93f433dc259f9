import FobText

/// What the user can do when the screen cannot be captured.
package enum ScreenshotRemedy: Remedy {
    case giveScreenshot
    case allowOrGiveScreenshot
    case resetPermission

    package var advice: String {
        switch self {
        case .giveScreenshot: "Give Fob a screenshot instead."
        case .allowOrGiveScreenshot: "Try again and allow it, or give Fob a screenshot."
        case .resetPermission: "To change that, scan the screen again and let Fob reset the permission."
        }
    }
}
