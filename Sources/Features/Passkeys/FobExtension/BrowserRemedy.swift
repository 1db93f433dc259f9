import FobText

/// What the user can do about a browser whose sandbox keeps it from starting Fob.
package enum BrowserRemedy: Remedy {
    case installBrowser
    case installOrdinaryPackage
    case allowPortal
    case installProxy

    package var advice: String {
        switch self {
        case .installBrowser: "Install one first."
        case .installOrdinaryPackage: "Install the browser as an ordinary package."
        case .allowPortal: "Allow that when it asks."
        case .installProxy: "Install that, or Firefox as an ordinary package."
        }
    }
}
