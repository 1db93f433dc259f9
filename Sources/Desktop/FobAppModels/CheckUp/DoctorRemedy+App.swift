import FobDoctor

extension DoctorRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .allowScreenshots: "Choose Scan the Screen in the Add Account menu, and agree to be asked again."
        case .lockWithScreen, .turnOffKeyring: "You can change that in Preferences."
        case .handleLinks, .shareDisplayWithSystemd, .lockFromScreenLocker, .installDriverOrStopGnuPG,
            .storeBackupCodes, .removeDuplicates, .addToSecondKey, .turnOnShortcut, .turnOnDesktopSearch:
            advice
        }
    }
}
