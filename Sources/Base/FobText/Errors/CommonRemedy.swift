/// What the user can do about failures that are alike in every area.
package enum CommonRemedy: Remedy {
    case tryAgain
    case checkAndTryAgain
    case checkPath
    case chooseAnotherPath
    case chooseAnotherLocation
    case checkDisk
    case shorten
    case tryAnotherKey
    case checkOpenSSL
    case checkLibSSL
    case upgrade

    package var advice: String {
        switch self {
        case .tryAgain: "Try again."
        case .checkAndTryAgain: "Check it and try again."
        case .checkPath: "Check the path."
        case .chooseAnotherPath: "Choose another path."
        case .chooseAnotherLocation: "Choose another location."
        case .checkDisk: "Check the disk."
        case .shorten: "Shorten it."
        case .tryAnotherKey: "Try another key."
        case .checkOpenSSL: "Check its configuration."
        case .checkLibSSL: "Check the system's libssl."
        case .upgrade: "Upgrade Fob."
        }
    }
}
