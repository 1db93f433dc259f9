import FobText

/// What the user can do about a ``KeyError``.
package enum KeyHardwareRemedy: Remedy {
    case startService
    case addPolkitRule
    case connectAgain
    case releaseFromGnuPG
    case checkApplets
    case startAgain
    case enterPassword
    case tryAgain
    case touchWhenBlinking
    case removeAccount
    case listAccountsAgain
    case enrollAgain
    case chooseAnotherName
    case shortenName
    case useUnambiguousName
    case useVaultOrAnotherKey
    case setPasswordOrUseUSB
    case unplug
    case giveLaterDate

    package var advice: String {
        switch self {
        case .startService: "Install pcscd, and run 'sudo systemctl start pcscd.socket'."
        case .addPolkitRule:
            "For SSH or cron, an administrator must allow org.debian.pcsc-lite.access_pcsc and access_card in a polkit rule."
        case .connectAgain: "Connect the key again."
        case .releaseFromGnuPG:
            "Run 'gpgconf --kill scdaemon', or add disable-ccid and pcsc-shared to scdaemon.conf."
        case .checkApplets: "Check with 'ykman info'."
        case .startAgain: "Start again."
        case .enterPassword: "Enter it, and try again."
        case .tryAgain: "Try again."
        case .touchWhenBlinking: "Try again, and touch it when it blinks."
        case .removeAccount: "Remove an account from it first."
        case .listAccountsAgain: "List its accounts again."
        case .enrollAgain: "Remove it, and enroll it again at the site."
        case .chooseAnotherName: "Choose another name."
        case .shortenName: "Shorten them."
        case .useUnambiguousName:
            "Give a name, keep colons out of the issuer and '60/' out of the start, and use the issuer Steam only for Steam."
        case .useVaultOrAnotherKey: "Use the vault or another key for that."
        case .setPasswordOrUseUSB: "Set a password, or use USB."
        case .unplug: "Unplug it, and try again."
        case .giveLaterDate: "Give a date from 1970 on."
        }
    }
}
