import FobText

/// What the user can do about one of the doctor's findings.
package enum DoctorRemedy: Remedy, Equatable {
    case allowScreenshots
    case handleLinks
    case turnOnShortcut
    case turnOnDesktopSearch
    case shareDisplayWithSystemd
    case lockWithScreen
    case turnOffKeyring
    case lockFromScreenLocker
    case installDriverOrStopGnuPG
    case storeBackupCodes
    case removeDuplicates
    case addToSecondKey

    package var advice: String {
        switch self {
        case .allowScreenshots: "Scan the screen, and agree to be asked again."
        case .turnOnShortcut: "Turn on Keyboard Shortcut in Preferences."
        case .turnOnDesktopSearch: "To change that, turn on Show in Desktop Search in Preferences."
        case .handleLinks: "Install Fob again."
        case .shareDisplayWithSystemd: "Your desktop session must tell systemd which display it uses."
        case .lockWithScreen: "To change that, turn on Lock with Screen."
        case .turnOffKeyring: "To change that, stop using the keyring."
        case .lockFromScreenLocker: "Lock Fob yourself before you leave."
        case .installDriverOrStopGnuPG:
            "If it holds codes, install libccid. If GnuPG is using the key, plug it in again."
        case .storeBackupCodes: "Most sites offer them in their security settings."
        case .removeDuplicates: "Find out which one the site accepts, and rename or remove the other."
        case .addToSecondKey:
            "A key never gives a secret back. If you have no other copy, enroll at the site again, and save to two places."
        }
    }
}
