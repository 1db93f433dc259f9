import FobText

/// What the user can do when a file or another program cannot be used.
package enum SystemRemedy: Remedy {
    case freeSpace
    case checkPermissions
    case checkItIsTheRightFile
    case endLockHolder
    case installDesktopPackage
    case checkDesktopEntry
    case setHome

    package var advice: String {
        switch self {
        case .freeSpace: "Free some space and try again."
        case .checkPermissions: "Check its owner and permissions."
        case .checkItIsTheRightFile: "Check that it is the right one."
        case .endLockHolder: "Resume or end it, then try again."
        case .installDesktopPackage: "On Debian it is in fob-desktop."
        case .checkDesktopEntry: "Check its desktop entry."
        case .setHome: "Set HOME."
        }
    }
}
