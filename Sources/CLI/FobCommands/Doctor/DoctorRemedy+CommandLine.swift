import FobDoctor
import FobLinux
import FobTerminal
import FobText

extension DoctorRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .allowScreenshots: "Run 'fob add --screen', and agree to be asked again."
        case .turnOnShortcut: "Run 'fob shortcut on'."
        case .turnOnDesktopSearch: "To change that, run 'fob config desktop-search on'."
        case .handleLinks:
            "Run 'xdg-mime default \(Release.applicationID).Links.desktop x-scheme-handler/fob', or install Fob again."
        case .shareDisplayWithSystemd:
            "Have your session run 'systemctl --user import-environment \(Environment.displayVariables.joined(separator: " "))'."
        case .lockWithScreen: "To change that, run 'fob config lock-with-screen on'."
        case .turnOffKeyring: "To change that, run 'fob config keyring off'."
        case .lockFromScreenLocker: "Have your screen locker run 'fob lock'."
        case .installDriverOrStopGnuPG:
            "If it holds codes, install libccid, or run 'gpgconf --kill scdaemon'."
        case .storeBackupCodes: "Get them from the site, and run 'fob backup-codes add'."
        case .removeDuplicates, .addToSecondKey: advice
        }
    }
}
